package endtoend

import (
	"path/filepath"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

func TestTheGuidesExerciseIsMarked(t *testing.T) {
	knightbook, work := binary(t), t.TempDir()
	t.Parallel()
	guide := filepath.Join(docExamples(t), "teaching"+notebook.Ext)
	run(t, work, knightbook, "mark", guide, "--against", guide)
	testenv.WantFullMarks(t, work, 1)
}
