package withhold

import (
	"fmt"
	"regexp"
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

const prosePrompt = "*Your answer here.*"

// prompts are by the way in which the marker's line starts.
var prompts = map[string]string{"//": "// YOUR CODE HERE", "#": "# YOUR CODE HERE", "<!--": prosePrompt, "=": prosePrompt}

// plainSpaces undoes what comes with text that was pasted from a web page or saved on Windows.
var plainSpaces = strings.NewReplacer("\u00a0", " ", "\ufeff", "")

// A lineError is a fault at a line of a cell or a file.
type lineError struct {
	error
	line int
}

func (e lineError) Unwrap() error { return e.error }

func faultAt(line int, format string, args ...any) error {
	return lineError{fmt.Errorf(format, args...), line}
}

// unclosed is the fault of a region that is still open at the end of its text.
type unclosed struct{ Secret }

func (u unclosed) Error() string { return fmt.Sprintf("BEGIN %s has no END %[1]s", u.spelled()) }

// Regions returns the regions of a text.
func Regions(text string) ([]Region, error) {
	var regions []Region
	var open Region
	for i, line := range strings.Split(text, "\n") {
		if !strings.Contains(line, "BEGIN") && !strings.Contains(line, "END") {
			continue
		}
		m := marker.FindStringSubmatch(plainSpaces.Replace(line))
		if m == nil {
			continue
		}
		indent, comment, opens, secret := m[1], m[2], m[3] == "BEGIN", secrets[m[4]]
		switch {
		case opens && open.First != 0:
			return nil, faultAt(open.First, "%v before the next BEGIN", unclosed{open.Secret})
		case opens:
			open = Region{Secret: secret, First: i + 1, prompt: indent + prompts[comment]}
		case open.Secret != secret:
			return nil, faultAt(i+1, "END %s has no BEGIN %[1]s", secret.spelled())
		default:
			open.Last = i + 1
			regions, open = append(regions, open), Region{}
		}
	}
	if open.First != 0 {
		return nil, lineError{unclosed{open.Secret}, open.First}
	}
	return regions, nil
}
