package markup

import (
	"embed"
	"html"
	"io/fs"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/chroma/v3"
)

// These are chroma's own definitions, unchanged, for the common languages. Its lexers package is
// not imported because it reads all of its hundreds when the program starts.
//
//go:embed lexers/*.xml
var definitions embed.FS

var languages = sync.OnceValue(func() *chroma.LexerRegistry {
	chroma.MatchTimeout = 250 * time.Millisecond
	registry := chroma.NewLexerRegistry()
	names, _ := fs.Glob(definitions, "lexers/*.xml")
	for _, name := range names {
		registry.Register(chroma.MustNewXMLLexer(definitions, name))
	}
	return registry
})

// A busy machine can stall for longer than a page's time, so a page's first code has some more.
const firstBytes, firstGrace = 2 << 10, 500 * time.Millisecond

// Painter colours the code of one page. Once it has used its time, the rest stays plain, so that
// no text can make a page slow. The zero value colours nothing.
type Painter struct {
	left, grace time.Duration
	bytes       int
	lexers      map[string]chroma.Lexer
}

// NewPainter gives a painter that will work for this long.
func NewPainter(limit time.Duration) *Painter {
	return &Painter{left: limit, grace: firstGrace, lexers: map[string]chroma.Lexer{}}
}

// Lines gives plain lines of code as HTML. The language is a name such as "go", or a file's name.
func (p *Painter) Lines(language string, lines []string) []string {
	var painted []string
	if p.left+p.grace > 0 && language != "" && len(lines) > 0 {
		code := strings.Join(lines, "\n") + "\n"
		if p.bytes += len(code); p.bytes > firstBytes {
			p.grace = 0
		}
		if lexer := p.lexer(language); lexer != nil {
			painted = p.paint(lexer, code)
		}
	}
	for _, line := range lines[min(len(painted), len(lines)):] {
		painted = append(painted, html.EscapeString(line))
	}
	return painted[:len(lines)]
}

// lexer remembers what it found, and counts its time: a text can name any number of languages.
func (p *Painter) lexer(language string) chroma.Lexer {
	lexer, known := p.lexers[language]
	if !known {
		registry, began := languages(), time.Now()
		lexer = registry.Get(language)
		p.lexers[language], p.left = lexer, p.left-time.Since(began)
	}
	return lexer
}

func (p *Painter) paint(lexer chroma.Lexer, code string) (painted []string) {
	tokens, err := lexer.Tokenise(code) // the first call compiles the lexer, which is not counted
	if err != nil {
		return painted
	}
	deadline := time.Now().Add(p.left + p.grace)
	defer func() {
		_ = recover() // that is how chroma gives up on a slow pattern
		p.left = time.Until(deadline) - p.grace
	}()
	var line strings.Builder
	for token := range tokens {
		if time.Now().After(deadline) {
			break
		}
		for piece := range strings.Lines(token.Value) {
			text, ends := strings.CutSuffix(piece, "\n")
			if class := classOf(token.Type); class != "" && text != "" {
				line.WriteString(`<span class="` + class + `">` + html.EscapeString(text) + "</span>")
			} else {
				line.WriteString(html.EscapeString(text))
			}
			if ends {
				painted = append(painted, line.String())
				line.Reset()
			}
		}
	}
	return painted
}

func classOf(t chroma.TokenType) string {
	switch {
	case t.InCategory(chroma.Comment):
		return "hl-comment"
	case t.InSubCategory(chroma.String), t == chroma.GenericInserted:
		return "hl-string"
	case t.InSubCategory(chroma.Number), t == chroma.KeywordConstant:
		return "hl-number"
	case t.InCategory(chroma.Keyword), t == chroma.GenericDeleted:
		return "hl-keyword"
	case t == chroma.NameFunction, t == chroma.NameClass, t == chroma.NameTag, t == chroma.NameBuiltin, t == chroma.NameAttribute:
		return "hl-name"
	}
	return ""
}
