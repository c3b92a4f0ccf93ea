package testenv

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// Lessons names the built-in lessons.
var Lessons = []string{"00-enough-go", "01-shortest-path", "02-random-walk", "03-exact-answer", "04-how-sure", "05-long-run", "06-real-board", "07-hidden-knight", "08-your-own-puzzle"}

// CourseSite returns the site that report makes of the built-in lessons in an
// empty folder. All test packages share it, so no test may change it. It is made
// again when the command changes.
func CourseSite(t testing.TB) string {
	t.Helper()
	command := sha256.Sum256([]byte(ReadFile(t, Command(t))))
	Assets(t)
	dir := filepath.Join(checkoutDir(t), "course site")
	fill(t, dir, fmt.Sprintf("%x", command), func() {
		if out, errOut := Run(t, dir, Command(t), "report"); strings.Contains(out+errOut, "warning") {
			t.Fatalf("the lessons give warnings:\n%s%s", out, errOut)
		}
	})
	return filepath.Join(dir, "site")
}
