package cell

import (
	"fmt"
	"regexp"
)

var (
	// InnermostCalls matches as much of a goroutine's stack as tells what recurses. Go
	// prints that at once, and then takes many seconds to count the other calls.
	InnermostCalls = regexp.MustCompile(`(?m)^goroutine .*:\n(?:.*\n\t.*\n){40}`)

	call          = regexp.MustCompile(`(.*)\n\t(.*)`) // a function, and its place
	literalSuffix = regexp.MustCompile(`\.func\d+`)
)

// AskAboutRecursion returns the question that the report of an overflowed stack raises.
// It names the function with the most calls, among those whose place is the author's own.
func AskAboutRecursion(report string, own func(place string) bool) string {
	culprit, most := "a function", 1
	calls := map[string]int{}
	for _, m := range call.FindAllStringSubmatch(InnermostCalls.FindString(report), -1) {
		if !own(m[2]) {
			continue
		}
		symbol := arguments.ReplaceAllString(m[1], "")
		name := functionName(symbol)
		if literalSuffix.MatchString(symbol) {
			name = "a function in " + name
		}
		if calls[name]++; calls[name] > most {
			culprit, most = name, calls[name]
		}
	}
	return fmt.Sprintf("does %s call itself without end?", culprit)
}
