// Package markup turns untrusted Markdown, code and patches into HTML that loads nothing and runs nothing.
package markup

import (
	"html"
	"io"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	tohtml "github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/util"

	"pitwall/runs"
	"pitwall/runs/blocks"
)

// withoutHTML knows all of CommonMark but HTML, and also tables and strikethrough.
var withoutHTML = parser.New(append(blocks.WithoutHTML(),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(parser.NewEmphasisParser(), 500),
	),
	parser.WithParagraphTransformers(util.Prioritized(parser.LinkReferenceParagraphTransformer, 100)),
	parser.WithExtensions(extension.NewStrikethroughParser(), extension.NewTableParser()),
)...)

// Markdown renders a model's or a person's text. HTML in it stays text, and an image becomes a link.
type Markdown struct{ renderer tohtml.Renderer }

// NewMarkdown gives a renderer whose code blocks the painter colours.
func NewMarkdown(painter *Painter) Markdown {
	return Markdown{tohtml.New(tohtml.WithExtensions(
		extension.NewStrikethroughHTMLRenderer(),
		extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		nodes{painter},
	))}
}

// maxGrowth bounds the HTML for each byte of Markdown. Tables and link references can multiply a text.
const maxGrowth = 40

// HTML renders the text.
func (m Markdown) HTML(text string) string {
	text = runs.Plain(text)
	var out strings.Builder
	if source := []byte(text); tangled(text) || m.renderer.Render(&out, source, withoutHTML.Parse(source)) != nil || out.Len() > maxGrowth*len(text)+1024 {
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

func (n nodes) RendererOptions(*tohtml.Config) []tohtml.Option {
	return []tohtml.Option{
		// A heading of the text is no heading of the page.
		wrap(ast.KindHeading, func(*ast.Heading, []byte) (string, string) { return `<p class="heading">`, "</p>" }),
		wrap(ast.KindLink, func(node *ast.Link, source []byte) (string, string) { return link(node.Destination.Value(source)) }),
		wrap(ast.KindImage, func(node *ast.Image, source []byte) (string, string) {
			open, end := link(node.Destination.Value(source))
			return open + "[image: ", "]" + end
		}),
		wrap(ast.KindAutoLink, func(node *ast.AutoLink, source []byte) (string, string) {
			open, end := link(node.Destination.Value(source))
			return open + html.EscapeString(node.Label.Value(source)), end
		}),
		wrap(ast.KindCodeBlock, n.code),
	}
}

// wrap renders a kind of node as what goes before its children, and after them.
func wrap[N ast.Node](kind ast.NodeKind, render func(N, []byte) (open, end string)) tohtml.Option {
	return tohtml.WithNodeRenderer(kind, tohtml.NodeRendererFunc(
		func(w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
			if !entering && !node.HasChildren() {
				return ast.WalkContinue, nil
			}
			text, end := render(node.(N), source)
			if !entering {
				text = end
			} else if !node.HasChildren() {
				text += end
			}
			_, err := io.WriteString(w, text)
			return ast.WalkContinue, err
		}))
}

func (n nodes) code(block *ast.CodeBlock, source []byte) (open, end string) {
	language, _ := block.Language(source)
	lines := strings.Split(strings.TrimSuffix(block.Value.Str(source), "\n"), "\n")
	return "<pre><code>" + strings.Join(n.painter.Lines(language, lines), "\n"), "</code></pre>"
}

// link leads only to the web: any other address would be a script, a file or a page of the dashboard.
func link(destination string) (open, end string) {
	address := string(util.URLEscape([]byte(destination))) // which also makes it fit for an attribute
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return `<span title="` + address + `">`, "</span>"
	}
	return `<a href="` + address + `" title="` + address + `" target="_blank" rel="noreferrer nofollow">`, "</a>"
}
