// Package markup turns untrusted Markdown, code and patches into HTML that loads nothing and runs nothing.
package markup

import (
	"html"
	"reflect"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"pitwall/runs"
)

// Markdown renders a model's or a person's text. HTML in it stays text, and an image becomes a link.
type Markdown struct{ engine goldmark.Markdown }

// NewMarkdown gives a renderer whose code blocks the painter colours.
func NewMarkdown(painter *Painter) Markdown {
	without := func(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
		return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return reflect.TypeOf(p.Value) == reflect.TypeOf(unwanted) })
	}
	return Markdown{goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
			parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(extension.Strikethrough, extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodes{painter}, 0))),
	)}
}

// maxGrowth bounds the HTML for each byte of Markdown. Tables and link references can multiply a text.
const maxGrowth = 40

// HTML renders the text.
func (m Markdown) HTML(text string) string {
	text = runs.Plain(text)
	var out strings.Builder
	if tangled(text) || m.engine.Convert([]byte(text), &out) != nil || out.Len() > maxGrowth*len(text)+1024 {
		return "<pre>" + html.EscapeString(text) + "</pre>"
	}
	return runs.WithoutControls(out.String()) // a character reference can spell a control character
}

// tangled reports whether a line has so many marks of nesting or of columns that parsing would take quadratic time.
func tangled(text string) bool {
	const most = 200
	for line := range strings.Lines(text) {
		if len(line)-len(strings.TrimLeft(line, "> \t-+*.)0123456789")) > most || strings.Count(line, "|") > most/4 {
			return true
		}
	}
	return strings.Count(text, "[") > 10*most
}

// nodes renders the nodes that goldmark would let reach outside the text.
type nodes struct{ painter *Painter }

func (n nodes) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	for kind, render := range map[ast.NodeKind]func(ast.Node, []byte) (open, end string){
		// A heading of the text is no heading of the page.
		ast.KindHeading: func(ast.Node, []byte) (string, string) { return `<p class="heading">`, "</p>" },
		ast.KindLink:    func(node ast.Node, _ []byte) (string, string) { return link(node.(*ast.Link).Destination) },
		ast.KindImage: func(node ast.Node, _ []byte) (string, string) {
			open, end := link(node.(*ast.Image).Destination)
			return open + "[image: ", "]" + end
		},
		ast.KindAutoLink: func(node ast.Node, source []byte) (string, string) {
			address := node.(*ast.AutoLink).URL(source)
			open, end := link(address)
			return open + html.EscapeString(string(address)), end
		},
		ast.KindFencedCodeBlock: n.code,
	} {
		r.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering && !node.HasChildren() {
				return ast.WalkContinue, nil
			}
			text, end := render(node, source)
			if !entering {
				text = end
			} else if !node.HasChildren() {
				text += end
			}
			_, err := w.WriteString(text)
			return ast.WalkContinue, err
		})
	}
}

func (n nodes) code(node ast.Node, source []byte) (open, end string) {
	block := node.(*ast.FencedCodeBlock)
	lines := strings.Split(strings.TrimSuffix(string(block.Lines().Value(source)), "\n"), "\n")
	return "<pre><code>" + strings.Join(n.painter.Lines(string(block.Language(source)), lines), "\n"), "</code></pre>"
}

// link leads only to the web: any other address would be a script, a file or a page of the dashboard.
func link(destination []byte) (open, end string) {
	address := html.EscapeString(string(util.URLEscape(destination, true)))
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return `<span title="` + address + `">`, "</span>"
	}
	return `<a href="` + address + `" title="` + address + `" target="_blank" rel="noreferrer nofollow">`, "</a>"
}
