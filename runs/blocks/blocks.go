// Package blocks reads the block structure of Markdown. It leaves inline markup alone, which can take quadratic time.
package blocks

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// WithoutHTML sets a parser up with CommonMark's blocks, but for those of HTML, and with nothing else.
func WithoutHTML() []parser.Option {
	return []parser.Option{parser.WithDefaultParsers(false), parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	)}
}

var all = parser.New(append(WithoutHTML(), parser.WithBlockParsers(util.Prioritized(parser.NewHTMLBlockParser(), 900)))...)

// Parse gives the document.
func Parse(source []byte) ast.Node { return all.Parse(source) }

// Lines gives the places of a block's own lines in the source.
func Lines(node ast.Node) []text.Segment {
	switch block := node.(type) {
	case *ast.CodeBlock:
		return block.Value.Segments()
	case *ast.HTMLBlock:
		return block.Value.Segments()
	case ast.BlockNode:
		return block.Source()
	}
	return nil
}
