// Package yamldoc parses YAML that a person typed, and finds the line of a fault.
package yamldoc

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Parse returns the top node of text, or nil if it is empty. With an error it
// returns the line of the fault, from 1.
func Parse(text string) (top *yaml.Node, line int, err error) {
	top, line, cause := parse(text)
	if cause == "" {
		return top, 0, nil
	}
	// The library often names the line where a construct began, or the one before.
	// The fault is in the first line from there at which the text fails in this way.
	const reach = 20
	lines := strings.SplitAfter(text, "\n")
	line = min(line, len(lines))
	for end := line; end <= min(line+reach, len(lines)); end++ {
		if _, _, same := parse(strings.Join(lines[:end], "")); same == cause {
			line = end
			break
		}
	}
	if strings.HasPrefix(cause, "mapping values are not allowed") {
		cause += "; put text that holds a colon in quotes"
	}
	if starFirst.MatchString(lines[line-1]) {
		cause += `; put a name that begins with * in quotes, as in "*.csv"`
	}
	return nil, line, errors.New("invalid YAML: " + cause)
}

var starFirst = regexp.MustCompile(`[\[,:-]\s*\*`)

var located = regexp.MustCompile(`^line (\d+): (.*)`)

func parse(text string) (top *yaml.Node, line int, cause string) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		line, cause = 1, strings.TrimPrefix(err.Error(), "yaml: ")
		if m := located.FindStringSubmatch(cause); m != nil {
			line, _ = strconv.Atoi(m[1])
			cause = m[2]
		}
		return nil, max(line, 1), cause
	}
	if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
		return nil, 0, ""
	}
	return document.Content[0], 0, ""
}
