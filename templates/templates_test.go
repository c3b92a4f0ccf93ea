package templates

import (
	"strings"
	"testing"
)

// Older browsers cannot read nested rules, and BaseCSS is used without being flattened.
func TestNoNestedRuleReachesAPage(t *testing.T) {
	flat, err := sheets()
	if err != nil || len(flat) == 0 {
		t.Fatalf("got %d sheets, and the error %v", len(flat), err)
	}
	check := func(name, css string) {
		inRule := false // as opposed to the top level, or a block such as @media
		for piece := range strings.SplitAfterSeq(css, "{") {
			if end := strings.LastIndexByte(piece, '}'); end >= 0 {
				piece, inRule = piece[end+1:], false
			}
			if inRule {
				t.Errorf("%s has the nested rule %s", name, piece)
			}
			inRule = !strings.Contains(piece, "@")
		}
	}
	check("BaseCSS", BaseCSS)
	for name, css := range flat {
		check(name, string(css))
	}
}
