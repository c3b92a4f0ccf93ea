// Package region finds what a teacher has marked as secret: a cell by its tag, and a stretch of text by its markers.
package region

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
)

// A Secret is something that the student edition leaves out.
type Secret string

// The kinds of secret. The first two are spelled as their cell tags.
const (
	Solution    Secret = "solution"
	HiddenCheck Secret = "hidden-check"
	MarkScheme  Secret = "mark-scheme" // nbgrader's notes for whoever marks
)

// spelled returns the secret as a marker names it.
func (s Secret) spelled() string { return strings.ToUpper(strings.ReplaceAll(string(s), "-", " ")) }

// SecretOf returns what a cell's tags say that it is, or "".
func SecretOf(c *notebook.Cell) Secret {
	for _, secret := range []Secret{Solution, HiddenCheck} {
		if c.HasTag(string(secret)) {
			return secret
		}
	}
	return ""
}

// A Region is a stretch of a cell or a file between two markers.
type Region struct {
	Secret
	First, Last int // the markers' lines, from 1

	prompt string // the line that takes a solution's place
}

// marker matches a line that opens or closes a region, as Knightbook or nbgrader writes it.
var marker = regexp.MustCompile(`^(\s*)(//|#|<!--|=)[/#=]*\s*(BEGIN|END) (SOLUTION|HIDDEN CHECK|HIDDEN TESTS|MARK SCHEME)\s*(?:-->|=*)\s*$`)

var secrets = map[string]Secret{"SOLUTION": Solution, "HIDDEN CHECK": HiddenCheck, "HIDDEN TESTS": HiddenCheck, "MARK SCHEME": MarkScheme}

// ProsePrompt takes the place of a solution in prose.
const ProsePrompt = "*Your answer here.*"

// prompts are by the way in which the marker's line starts.
var prompts = map[string]string{"//": "// YOUR CODE HERE", "#": "# YOUR CODE HERE", "<!--": ProsePrompt, "=": ProsePrompt}

// PlainSpaces undoes what comes with text that was pasted from a web page or saved on Windows.
func PlainSpaces(text string) string { return plainSpaces.Replace(text) }

var plainSpaces = strings.NewReplacer("\u00a0", " ", "\ufeff", "")

// IsMarker reports whether a line opens or closes a region.
func IsMarker(line string) bool { return marker.MatchString(PlainSpaces(line)) }

// A LineError is a fault at a line of a cell or a file.
type LineError struct {
	Err  error
	Line int // from 1
}

func (e LineError) Error() string { return e.Err.Error() }
func (e LineError) Unwrap() error { return e.Err }

// FaultAt returns a [LineError].
func FaultAt(line int, format string, args ...any) error {
	return LineError{fmt.Errorf(format, args...), line}
}

// Unclosed is the fault of a region that is still open at the end of its text.
type Unclosed struct{ Secret }

func (u Unclosed) Error() string { return fmt.Sprintf("BEGIN %s has no END %[1]s", u.spelled()) }

// Find returns the regions of a text.
func Find(text string) ([]Region, error) {
	var regions []Region
	var open Region
	for i, line := range strings.Split(text, "\n") {
		if !strings.Contains(line, "BEGIN") && !strings.Contains(line, "END") {
			continue
		}
		m := marker.FindStringSubmatch(PlainSpaces(line))
		if m == nil {
			continue
		}
		indent, comment, opens, secret := m[1], m[2], m[3] == "BEGIN", secrets[m[4]]
		switch {
		case opens && open.First != 0:
			return nil, FaultAt(open.First, "%v before the next BEGIN", Unclosed{open.Secret})
		case opens:
			open = Region{Secret: secret, First: i + 1, prompt: indent + prompts[comment]}
		case open.Secret != secret:
			return nil, FaultAt(i+1, "END %s has no BEGIN %[1]s", secret.spelled())
		default:
			open.Last = i + 1
			regions, open = append(regions, open), Region{}
		}
	}
	if open.First != 0 {
		return nil, LineError{Unclosed{open.Secret}, open.First}
	}
	return regions, nil
}

// Cut returns the lines of a text with a prompt in the place of each solution, and without its other regions.
func Cut(lines []string, regions []Region) []string {
	lines = slices.Clone(lines)
	for _, r := range slices.Backward(regions) {
		if r.Secret == Solution {
			lines = slices.Replace(lines, r.First-1, r.Last, r.prompt)
		} else {
			lines = slices.Delete(lines, r.First-1, r.Last)
		}
	}
	return lines
}
