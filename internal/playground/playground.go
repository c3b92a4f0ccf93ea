package playground

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"html/template"
	"strings"

	"example.com/knightbook/internal/assets"
	"example.com/knightbook/internal/assets/bundle"
	"example.com/knightbook/internal/live/gowasm"
	"example.com/knightbook/internal/toolchain"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/templates"
)

// Name is the page's file name, to which lessons link.
const Name = "playground.html"

// program is the folder of the playground's main package in the module.
const program = "internal/playground/wasm"

var (
	//go:embed browser/page.html browser/*.js
	browser embed.FS
	//go:embed browser/page.css
	styles string
)

// Build returns the page. It compiles the library from the Knightbook module in
// root, and names Knightbook's version, which may be empty, in the footer. The
// same source and Go version give the same bytes.
func Build(ctx context.Context, root, version string) ([]byte, error) {
	installed, err := gowasm.Find(ctx, root)
	if err != nil {
		return nil, fmt.Errorf("building the playground: %w", err)
	}
	runner, err := installed.Script()
	if err != nil {
		return nil, fmt.Errorf("building the playground: %w", err)
	}
	wasm, err := toolchain.ForBrowser(root).BuildPackage(ctx, "./"+program)
	if err != nil {
		return nil, fmt.Errorf("building the playground: %w", err)
	}
	echarts, echartsNotice, err := assets.ECharts(ctx)
	if err != nil {
		return nil, fmt.Errorf("building the playground: %w", err)
	}
	script, err := bundle.Script(browser, "browser/page.js", bundle.Options{})
	if err != nil {
		return nil, err
	}
	css, err := bundle.Styles(styles)
	if err != nil {
		return nil, err
	}
	page, err := template.ParseFS(browser, "browser/page.html")
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = page.Execute(&b, map[string]any{
		"Version":   version,
		"GoVersion": strings.TrimPrefix(installed.Version, "go"),
		"Notices":   []assets.Notice{echartsNotice, {Library: "the Go runtime and standard library", Text: installed.Licence()}},
		"CSS":       template.CSS(templates.BaseCSS + css),
		"Theme":     template.JS(templates.ThemeJS),
		"Figures":   template.JS(plot.Script(echarts)),
		"Script":    template.JS(script),
		"Program":   template.JS(`"` + gowasm.Pack(wasm) + `"`),
		"Runner":    template.JS(runner),
	})
	return b.Bytes(), err
}
