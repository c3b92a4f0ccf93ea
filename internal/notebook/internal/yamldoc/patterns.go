package yamldoc

import (
	"errors"
	"fmt"
	"path"

	"go.yaml.in/yaml/v3"
)

// Patterns reads a list of file names, in which * matches within a name. A lone name needs no brackets.
func Patterns(value *yaml.Node) (patterns []string, err error) {
	if value.Kind == yaml.ScalarNode && value.Tag != "!!null" {
		patterns = []string{value.Value}
	} else if value.Decode(&patterns) != nil {
		return nil, errors.New("want a list of names")
	}
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			return nil, fmt.Errorf("%q: %w", pattern, err)
		}
	}
	return patterns, nil
}
