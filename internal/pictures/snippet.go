package pictures

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/protocol/figure"
)

// go-echarts' RenderSnippet gives an empty box and a script that draws in it, with no
// <knight-figure>. The still picture goes in the box, which ECharts clears when it draws.

var (
	snippetBox    = regexp.MustCompile(`<div class="item" id="(\w+)"[^>]*>(<p class="kf-still".*?</p>|)</div>`)
	snippetScript = regexp.MustCompile(`renderer: "canvas" }\);\s*let option_(\w+) = `) // the SVG renderer would not clear the box
)

// snippetSlots returns the boxes of the snippets whose options are plain data.
func snippetSlots(markup string) (slots []slot) {
	if !strings.Contains(markup, "let goecharts_") {
		return nil
	}
	options := map[string]json.RawMessage{}
	for _, m := range snippetScript.FindAllStringSubmatchIndex(markup, -1) {
		var option json.RawMessage
		if json.NewDecoder(strings.NewReader(markup[m[1]:])).Decode(&option) == nil && !strings.Contains(string(option), "__f__") {
			options[markup[m[2]:m[3]]] = option
		}
	}
	for _, m := range snippetBox.FindAllStringSubmatchIndex(markup, -1) {
		if option := options[markup[m[2]:m[3]]]; option != nil {
			panel := figure.Panel{Style: figure.Style{Kind: figure.ECharts}, Layers: []figure.Layer{{Kind: figure.Option, Option: option}}, Frames: [][]int{{0}}}
			data, _ := json.Marshal(figure.Document{Version: figure.Version, Description: "A chart.", Panels: []figure.Panel{panel}}) // the option is valid
			slots = append(slots, slot{m[4], m[5], string(data), "<small>A still picture.</small>"})
		}
	}
	return slots
}

// Without returns the forms of an output without the pictures that were added
// to it, apart from those within a figure's element.
func Without(data map[string]any) map[string]any {
	bare := maps.Clone(data)
	if hasSlots(data) {
		delete(bare, pngMIME)
	}
	for _, mime := range markupForms {
		markup, _ := data[mime].(string)
		for _, s := range slices.Backward(snippetSlots(markup)) {
			markup = markup[:s.start] + markup[s.end:]
			bare[mime] = markup
		}
	}
	return bare
}
