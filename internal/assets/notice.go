package assets

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/assets/pin"
)

// A Notice is the licence of a library that a page includes, for the page's footer.
type Notice struct{ Library, Text string }

var outerBlankLines = regexp.MustCompile(`\A\s*\n|\s+\z`)

// NoticeOf joins the licence files of the libraries, each distinct text once.
// The libraries must be in the cache.
func NoticeOf(name string, libs ...pin.Library) (Notice, error) {
	var texts []string
	for _, lib := range libs {
		for _, f := range lib.Files {
			if !strings.Contains(f.Path, "LICENSE") && f.Path != "NOTICE" {
				continue
			}
			data, err := lib.Read(f.Path)
			if err != nil {
				return Notice{}, err
			}
			if text := outerBlankLines.ReplaceAllString(string(data), ""); !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	return Notice{name, strings.Join(texts, "\n\n")}, nil
}

// ECharts returns the script that draws figures, and its licence. It fills the cache if need be.
func ECharts(ctx context.Context) (script []byte, licence Notice, err error) {
	if err := Ensure(ctx, pin.ECharts); err != nil {
		return nil, Notice{}, err
	}
	if script, err = pin.ECharts.Cached(); err != nil {
		return nil, Notice{}, err
	}
	licence, err = NoticeOf("Apache ECharts "+pin.ECharts.Version, pin.ECharts)
	return script, licence, err
}
