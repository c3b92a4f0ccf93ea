package rubric

import (
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
)

// Saved is what a hand-in's own outputs say of an exercise.
type Saved int

// The saved verdicts.
const (
	NothingSaved Saved = iota
	SavedWrong
	SavedStuck // the check ran out of time, or the cell was interrupted
	SavedCorrect
)

func savedIn(c *notebook.Cell) Saved {
	var correct, wrong, stuck bool
	for _, o := range c.Outputs {
		wrong = wrong || o.Type == notebook.Error
		stuck = stuck || strings.Contains(strings.ToLower(o.ErrName+o.ErrValue), "interrupt")
		for line := range strings.Lines(o.Text) {
			correct = correct || strings.TrimSpace(line) == "Correct."
			wrong = wrong || strings.HasPrefix(line, "Not yet: ")
			stuck = stuck || strings.HasPrefix(line, "Not yet: your code is too slow")
		}
	}
	switch {
	case correct && (wrong || stuck): // of several checks, or of what followed it
	case correct:
		return SavedCorrect
	case stuck:
		return SavedStuck
	case wrong:
		return SavedWrong
	}
	return NothingSaved
}

// savedFor sums up the verdicts in the cells that check an exercise.
func savedFor(e *Exercise, verdicts []Saved) Saved {
	shown := len(slices.DeleteFunc(slices.Clone(e.Checks), func(c *Check) bool { return !c.Shown }))
	failed := slices.DeleteFunc(slices.Clone(verdicts), func(s Saved) bool { return s == SavedCorrect })
	switch {
	case shown == 0 || len(verdicts) == 0:
		return NothingSaved
	case len(verdicts)-len(failed) >= shown:
		return SavedCorrect
	case len(failed) == 0 || slices.Contains(failed, NothingSaved):
		return NothingSaved
	}
	return slices.Min(failed)
}
