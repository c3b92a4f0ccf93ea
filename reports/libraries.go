package reports

import (
	"context"
	"html/template"
	"strings"
	"sync"

	"example.com/knightbook/internal/assets"
	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/reports/internal/formula"
)

// A notice is the licence of a library that the page carries.
type notice struct{ Library, Text string }

func noticeOf(name string, lib pin.Library, files ...string) (notice, error) {
	var texts []string
	for _, file := range files {
		text, err := lib.Read(file)
		if err != nil {
			return notice{}, err
		}
		texts = append(texts, trimBlankLines(string(text)))
	}
	return notice{name + " " + lib.Version, strings.Join(texts, "\n\n")}, nil
}

func (v *view) carryFormulas(fonts formula.Fonts) error {
	if fonts == 0 {
		return nil
	}
	css, err := fonts.CSS()
	if err != nil {
		return err
	}
	licence, err := noticeOf("KaTeX", pin.KaTeX, "LICENSE")
	v.FormulaCSS, v.Notices = template.CSS(css), append(v.Notices, licence)
	return err
}

// A figureLibrary keeps what every page with a figure carries.
type figureLibrary struct {
	mu      sync.Mutex
	script  template.JS
	licence notice
}

// load makes the script when the first page needs it. A failure is not kept.
func (l *figureLibrary) load(ctx context.Context, wrap func(echarts []byte) string) (template.JS, notice, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.script != "" {
		return l.script, l.licence, nil
	}
	if err := assets.Ensure(ctx, pin.ECharts); err != nil {
		return "", notice{}, err
	}
	echarts, err := pin.ECharts.Cached()
	if err != nil {
		return "", notice{}, err
	}
	if l.licence, err = noticeOf("Apache ECharts", pin.ECharts, "NOTICE", "LICENSE", "licenses/LICENSE-d3"); err != nil {
		return "", notice{}, err
	}
	l.script = template.JS(wrap(echarts))
	return l.script, l.licence, nil
}
