package notebook

import (
	"slices"
	"strings"
	"testing"
)

func TestStandInsForValues(t *testing.T) {
	for _, c := range []struct {
		source, dropped string
		want            []Span
	}{
		{"`{go} a`\nand <span data-go=\"b\">*4*2</span>.", "`{go} a`\nand <span data-go=\"b\">?</span>.", []Span{{"a", 1}, {"b", 2}}},
		{`<SPAN class=x DATA-GO='f("a") &lt; 1'>4<span>2</span>!</SPAN>.`, `<SPAN class=x DATA-GO='f("a") &lt; 1'>?</SPAN>.`, []Span{{`f("a") < 1`, 1}}},
		{"<div>\n<span data-go=\"a\">42</span>\n</div>", "<div>\n<span data-go=\"a\">?</span>\n</div>", []Span{{"a", 2}}},
		{"[^1]: <span data-go=\"a\">1</span>\n\n<span data-go=\"b\">2</span>", "[^1]: <span data-go=\"a\">?</span>\n\n<span data-go=\"b\">?</span>", []Span{{"a", 1}, {"b", 3}}},
		{"> <span\n> data-go=\"a\">42</span>", "> <span\n> data-go=\"a\">?</span>", []Span{{"a", 2}}},
		{"Open <span data-go=\"a\">42\n\nNext", "Open <span data-go=\"a\">?\n\nNext", []Span{{"a", 1}}},
		{source: "`<span data-go=\"a\">1</span>` <!-- <span data-go=\"a\">1</span> --> <span data-go=\" \">1</span> <b data-go=\"a\">1</b>\n\n    <span data-go=\"a\">1</span>"},
	} {
		cell := Cell{Type: Markdown, Source: c.source}
		if got := cell.Expressions(); !slices.Equal(got, c.want) {
			t.Errorf("%q has %v, want %v", c.source, got, c.want)
		}
		cell.SetValues(map[string]string{"a": "42"})
		if cell.DropValues(); len(cell.Values()) > 0 || c.want != nil && cell.Source != c.dropped || c.want == nil && strings.Contains(cell.Source, "?") {
			t.Errorf("without its values, %q is %q with %v", c.source, cell.Source, cell.Values())
		}
	}
}
