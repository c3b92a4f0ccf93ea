package plot

import (
	_ "embed"
	"encoding/json"
	"strings"

	"example.com/knightbook/internal/assets/pin"
)

//go:generate go run example.com/knightbook/internal/assets/bundle/generate browser/main.js browser.min.js

// The modules in browser are bundled ahead of time, so that cells do not link a bundler.
var (
	//go:embed browser.min.js
	bundled string
	//go:embed browser/figure.css
	styles string
)

// Script returns the JavaScript that a page with figures includes once, in a
// script element. It loads ECharts from the given bundle, out of the reach of
// RequireJS, and defines <knight-figure>. It makes no request.
func Script(echarts []byte) string {
	library := strings.NewReplacer("</script", `<\/script`, "</SCRIPT", `<\/SCRIPT`, "<!--", `\x3C!--`).Replace(string(echarts))
	return script("provide(evaluate(function (exports, module, define) {\n" + library + "\n}));")
}

// linkScript is like Script, but fetches the bundle and has the browser verify it.
func linkScript(url, integrity string) string {
	return script("fetch(" + quote(url) + ", { integrity: " + quote(integrity) + ` })
.then((response) => response.text())
.then((text) => provide(evaluate(new Function("exports", "module", "define", text))), () => provide(null));`)
}

// script returns a classic script that defines the element and then runs load.
func script(load string) string {
	return "(() => {\n" + bundled + "const { install, evaluate, provide } = exported;\n" +
		"install(" + quote(styles) + ");\n" + load + "\n})();\n"
}

func quote(s string) string {
	text, _ := json.Marshal(s)
	return string(text)
}

// A Loader is the output that makes a live notebook's figures draw.
type Loader struct{ echarts []byte }

// Setup returns the output that defines <knight-figure> in a live notebook.
// Show it once, in a cell near the top:
//
//	show.Figure(plot.Setup())
//
// It holds ECharts if Knightbook's cache has it. Otherwise it links the pinned
// file on a public server, with its integrity hash, and says so. Published pages
// and saved lessons leave this output out.
func Setup() Loader {
	echarts, _ := pin.ECharts.Cached() // nil if the cache is empty or damaged
	return Loader{echarts}
}

// HTML returns the script, after a line that says where ECharts comes from. It never fails.
func (l Loader) HTML() (string, error) {
	code := Script(l.echarts)
	if l.echarts == nil {
		code = linkScript(pin.ECharts.URL(), pin.ECharts.Integrity())
	}
	return "<p><em>" + l.String() + "</em></p>\n<script>\n" + code + "</script>", nil
}

// String says where ECharts comes from.
func (l Loader) String() string {
	if l.echarts == nil {
		return "ECharts is not in Knightbook's cache, so charts load it from " + pin.ECharts.URL() +
			". To work offline, run `knightbook report` once, and then this cell again."
	}
	return "Running this cell lets the notebook draw its figures."
}

// IsSetup tells show.Figure to mark the output as one that is never published.
func (Loader) IsSetup() bool { return true }
