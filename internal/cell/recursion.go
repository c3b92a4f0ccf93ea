package cell

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	// InnermostCalls matches as much of a goroutine's stack as tells what recurses. Go
	// prints that at once, and then takes many seconds to count the other calls.
	InnermostCalls = regexp.MustCompile(`(?m)^goroutine .*:\n(?:.*\n\t.*\n){40}`)

	call          = regexp.MustCompile(`(.*)\n\t(.*)`) // a function, and its place
	literalSuffix = regexp.MustCompile(`\.func\d+`)
)

// AskAboutRecursion returns the question that the report of an overflowed stack raises. It names the
// function with the most calls, among those whose place is the author's own. Any other may have
// been running when the stack was full, so the report comes back without the calls inside that function.
func AskAboutRecursion(report string, own func(place string) bool) (question, shorter string) {
	stack := InnermostCalls.FindString(report)
	culprit, most := "", 1
	calls, innermost := map[string]int{}, map[string]int{}
	for _, m := range call.FindAllStringSubmatchIndex(stack, -1) {
		if !own(stack[m[4]:m[5]]) {
			continue
		}
		symbol := arguments.ReplaceAllString(stack[m[2]:m[3]], "")
		if calls[symbol]++; calls[symbol] == 1 {
			innermost[symbol] = m[0]
		} else if calls[symbol] > most {
			culprit, most = symbol, calls[symbol]
		}
	}
	const asks = "does %s call itself without end?"
	if culprit == "" {
		return fmt.Sprintf(asks, "a function"), report
	}
	name := functionName(culprit)
	if literalSuffix.MatchString(culprit) {
		name = "a function in " + name
	}
	heading, _, _ := strings.Cut(stack, "\n")
	return fmt.Sprintf(asks, name), strings.Replace(report, stack, heading+"\n"+stack[innermost[culprit]:], 1)
}
