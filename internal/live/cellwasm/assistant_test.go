package cellwasm

import (
	"strings"
	"testing"

	"example.com/knightbook/internal/cell/assist"
)

func TestAssistantSeesTheCellsAboveAsTheyStand(t *testing.T) {
	a := NewAssistant(&assist.Outlines{})
	for _, c := range []struct {
		above []Draft
		want  string
	}{
		{[]Draft{{Source: "var größe int", Accepted: "var größer int"}}, "größe"},
		{[]Draft{{Source: "var größe int {", Accepted: "var größer int"}}, "größer"},
		{[]Draft{{Source: "var größe, größer int"}, {Source: "%%\ngrößte := 1"}}, "größe größer"},
		{[]Draft{{Source: "var größe int"}, {Source: "%rm größe"}}, ""},
		{nil, ""},
	} {
		advice := a.Answer(t.Context(), Question{Ask: "complete", Above: c.above, Before: "%%\n_ = \"♞\" + grö", After: "\n"})
		var names []string
		for _, candidate := range advice.Candidates {
			names = append(names, candidate.Text)
		}
		if got := strings.Join(names, " "); got != c.want || advice.Word != "grö" {
			t.Errorf("below %q: got %q for %q, want %q", c.above, got, advice.Word, c.want)
		}
	}
}

func TestHelpLeavesWrappingToThePage(t *testing.T) {
	doc := "f is" + strings.Repeat(" very", 30) + " long."
	q := Question{Ask: "help", Above: []Draft{{Source: "// " + doc + "\nfunc f() {}"}}, Before: "%%\nf", After: "()"}
	if got := NewAssistant(&assist.Outlines{}).Answer(t.Context(), q).Help; got != "func f()\n\n"+doc {
		t.Errorf("got %q", got)
	}
}
