package reports

import (
	"context"
	"html/template"
	"sync"

	"example.com/knightbook/internal/assets"
	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/reports/internal/formula"
)

// libraries are the scripts and fonts that a page carries only if it needs them.
type libraries struct {
	FormulaCSS   template.CSS
	FigureScript template.JS
	HasScript    bool // whether the notebook brings scripts
	HasSnippet   bool // whether one of them draws with ECharts
	Notices      []assets.Notice
}

// carryFormulas adds KaTeX's style sheet with these fonts, unless there are none.
func (l *libraries) carryFormulas(fonts formula.Fonts) error {
	if fonts == 0 {
		return nil
	}
	css, err := fonts.CSS()
	if err != nil {
		return err
	}
	licence, err := assets.NoticeOf("KaTeX "+pin.KaTeX.Version, pin.KaTeX)
	l.FormulaCSS, l.Notices = template.CSS(css), append(l.Notices, licence)
	return err
}

// A figureLibrary keeps what every page with a figure carries.
type figureLibrary struct {
	mu      sync.Mutex
	script  template.JS
	licence assets.Notice
}

// load makes the script when the first page needs it. A failure is not kept.
func (l *figureLibrary) load(ctx context.Context, wrap func(echarts []byte) string) (template.JS, assets.Notice, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.script != "" {
		return l.script, l.licence, nil
	}
	echarts, licence, err := assets.ECharts(ctx)
	if err != nil {
		return "", assets.Notice{}, err
	}
	l.script, l.licence = template.JS(wrap(echarts)), licence
	return l.script, l.licence, nil
}
