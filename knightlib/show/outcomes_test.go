package show

import (
	"strings"
	"testing"

	"example.com/knightbook/knightlib/markov"
)

func TestOutcomesRefusesWhatIsNoResult(t *testing.T) {
	for want, results := range map[string][]any{
		"give it a result":                             nil,
		"argument 1 is a map[int]int":                  {map[int]int{}},
		"argument 2 is a <nil>":                        {markov.Counts[int]{}, nil},
		"outcomes of type bool, but the first has int": {markov.Counts[int]{}, markov.Distribution[bool]{}},
	} {
		if _, _, err := outcomeRows(results); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
