package plot

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"

	"example.com/knightbook/internal/protocol/figure"
)

// A Custom figure is a chart that was made with go-echarts.
type Custom struct{ f drawing }

// ECharts makes a figure of a chart from github.com/go-echarts/go-echarts/v2/charts.
// It follows the page's width and theme like any other, and goes into [Animate],
// [Sweep] and [Beside].
//
// Only the chart's options are used, so it is an error if the chart needs
// JavaScript of its own (FuncOpts, AddJSFuncs, event listeners) or extra scripts
// (maps, 3D, word clouds, liquid fills, themes).
func ECharts(chart interface {
	Validate()
	JSON() map[string]any
},
) Custom {
	if isNil(chart) {
		return Custom{failed("ECharts: the chart is nil")}
	}
	// Reflection spares every plotting cell from linking go-echarts and html/template.
	fields := reflect.Indirect(reflect.ValueOf(chart))
	if extra := extraScripts(fields); len(extra) > 0 {
		return Custom{failed("ECharts: the chart needs extra scripts (%s), and a figure has only ECharts itself: "+
			"maps, 3D, word clouds, liquid fills and themes cannot be shown", strings.Join(extra, ", "))}
	}
	chart.Validate()
	option, err := json.Marshal(chart.JSON())
	if err != nil {
		return Custom{failed("ECharts: the chart's data cannot be written as JSON (use nil or \"-\" for a gap): %v", err)}
	}
	if bytes.Contains(option, []byte("__f__")) || length(field(fields, "Fns")) > 0 || length(field(fields, "EventListeners")) > 0 {
		return Custom{failed("ECharts: the chart holds JavaScript (FuncOpts, AddJSFuncs or an event listener), " +
			"and a figure runs none: use a template such as \"{b}: {c}\" as the formatter")}
	}
	return Custom{still(figure.ECharts, "a chart", fixed(figure.Layer{Kind: figure.Option, Option: option}))}
}

// extraScripts lists the scripts, other than ECharts, that go-echarts would load.
func extraScripts(chart reflect.Value) []string {
	var extra []string
	for _, set := range []string{"JSAssets", "CustomizedJSAssets"} {
		values := field(field(chart, set), "Values")
		for i := range length(values) {
			address := values.Index(i).String()
			if name := address[strings.LastIndex(address, "/")+1:]; name != "echarts.min.js" && !strings.HasPrefix(name, "echarts@") {
				extra = append(extra, name)
			}
		}
	}
	return extra
}

// field returns a struct's field, or the zero Value if there is none.
func field(v reflect.Value, name string) reflect.Value {
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return v.FieldByName(name)
}

func length(v reflect.Value) int {
	if v.Kind() != reflect.Slice {
		return 0
	}
	return v.Len()
}

// Title puts a heading above the chart. Each frame may have its own.
func (c Custom) Title(text string) Custom {
	return Custom{c.f.written(figure.ECharts, figure.Title, text)}
}

// Note puts a line under the chart. Each frame may have its own.
func (c Custom) Note(text string) Custom {
	return Custom{c.f.written(figure.ECharts, figure.Note, text)}
}

// Steps sets the value that the slider shows for each frame.
func (c Custom) Steps(values ...int) Custom { return Custom{c.f.stepped(values)} }

// StartAt sets the step at which the slider first stands, and which is printed.
func (c Custom) StartAt(step int) Custom { return Custom{c.f.startAt("StartAt", step)} }

// Beside puts figures of any kind to the right of the chart, as [Diagram.Beside] does.
func (c Custom) Beside(others ...Figure) Custom { return Custom{c.f.beside(others)} }

func (c Custom) drawing() drawing { return c.f }

// Caption sets the plain text under the figure.
func (c Custom) Caption(text string) Custom {
	c.f.caption = text
	return c
}

// HTML returns the figure as a <knight-figure> element, or why the chart cannot be shown.
func (c Custom) HTML() (string, error) { return c.f.html() }

// String describes the figure and gives its caption.
func (c Custom) String() string { return c.f.text() }
