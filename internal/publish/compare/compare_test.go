package compare

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
)

type outputs = []notebook.Output

func stream(name, text string) notebook.Output {
	return notebook.Output{Type: notebook.Stream, Name: name, Text: text}
}

func stdout(text string) notebook.Output { return stream("stdout", text) }

func shows(mime string, v any) notebook.Output {
	return notebook.Output{Type: notebook.Display, Data: notebook.Bundle{mime: v}}
}

func seed(value int, text string) notebook.Output {
	o := shows(display.InputMIME, map[string]any{"kind": "seed", "label": "seed", "value": value})
	o.Data["text/plain"] = text
	return o
}

func TestAMovedInputCounts(t *testing.T) {
	if got := describe(outputs{seed(7, "")}, outputs{seed(1, "")}); !strings.Contains(got, "seed = 7") || !strings.Contains(got, "seed = 1") {
		t.Errorf("got %q", got)
	}
}

func describe(saved, fresh outputs, tags ...any) string {
	book := func(o outputs) *notebook.Notebook {
		return &notebook.Notebook{Cells: []notebook.Cell{{}, {Outputs: o, Metadata: map[string]any{"tags": tags}}}}
	}
	var b strings.Builder
	for _, d := range Outputs(book(saved), book(fresh)) {
		fmt.Fprintf(&b, "cell %d, %s\n%s", d.Cell, d.Part, d.Diff)
	}
	return b.String()
}

func TestWhatDoesNotCount(t *testing.T) {
	figure := shows("text/html", "<p>")
	for name, c := range map[string][2]outputs{
		"pieces":    {{stdout("a"), stream("stderr", "e"), stdout("b\n")}, {stdout("ab\n"), stream("stderr", "e")}},
		"order":     {{figure, stdout("a\n")}, {stdout("a\n"), figure}},
		"transient": {{shows("application/vnd.knightbook.setup", ""), {Type: notebook.Display}, figure, shows("application/vnd.knightbook.progress", "")}, {figure}},
		"returns":   {{stdout("99%\nac\n")}, {stdout("10%\r99\r\nab\bc\n")}},
		"advice":    {{seed(1, "seed = 1")}, {seed(1, "seed = 1  (edit it)")}},
		"unknown":   {{{Type: "hologram"}}, nil},
		"bytes":     {{shows("image/png", "AQID\n")}, {shows("image/png", []byte{1, 2, 3})}},
		"numbers":   {{shows("application/json", []any{json.Number("1e-05"), json.Number("2.0")})}, {shows("application/json", []any{0.00001, 2})}},
		"failures":  {{figure, stream("stderr", "0xc0001"), {Type: notebook.Error, ErrName: "ERROR"}}, {{Type: notebook.Error, ErrName: "panic"}}},
	} {
		if got := describe(c[0], c[1]); got != "" {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	onGoNB := outputs{stream("stderr", "panic: 1\nexit status 2\n")}
	if got := describe(onGoNB, outputs{{Type: notebook.Error}}, "raises-exception"); got != "" {
		t.Errorf("a panic on GoNB:\n%s", got)
	}
	if got := describe(outputs{stdout("1")}, nil, "nbval_ignore_output"); got != "" {
		t.Errorf("ignored cell:\n%s", got)
	}
}

func TestDifferences(t *testing.T) {
	figure := func(changed string) notebook.Output {
		rows := strings.Repeat("[1,2,0.5],", 20_000)
		return shows("text/html", `<knight-figure><script type="application/json">{"data":[`+
			rows+changed+","+rows+`[]]}</script><figcaption>Spread</figcaption></knight-figure>`)
	}
	long := strings.Repeat("x", 500)
	for _, c := range []struct {
		saved, fresh outputs
		want         string
	}{
		{outputs{stdout("a\n20\n")}, outputs{stdout("a\n21\n")}, "cell 2, stdout\n  a\n- 20\n+ 21\n"},
		{outputs{stdout("a")}, outputs{stdout("a\n")}, "cell 2, stdout\n- a (no line end)\n+ a\n"},
		{nil, outputs{stream("stderr", "\x1b[2J\n")}, "cell 2, stderr\n+ \\x1b[2J\n"},
		{outputs{{Type: notebook.Error}}, nil, "cell 2, error\n- the cell fails\n"},
		{nil, outputs{shows("text/plain", "A board\nof 8")}, "cell 2, display 1\n+ (text/plain) A board\n"},
		{outputs{shows("image/png", "AQID")}, outputs{shows("text/plain", "x")},
			"cell 2, display 1, image/png\n- 3 bytes, checksum b70035bb783a\ncell 2, display 1, text/plain\n+ x\n"},
		{outputs{shows("text/html", "<a><b>")}, outputs{shows("text/html", "<a>\n<b>")},
			"cell 2, display 1, text/html\n- <a><b>\n+ <a>\n+ <b>\n"},
		{outputs{stdout(long + "1\n")}, outputs{stdout(long + "2\n")},
			"cell 2, stdout\n- ..." + long[:40] + "1\n+ ..." + long[:40] + "2\n"},
		{nil, outputs{stdout(strings.Repeat("y\n", 1000))}, "cell 2, stdout\n" + strings.Repeat("+ y\n", 6) + "+ ... 994 more lines\n"},
		{outputs{figure("[0,0,0.0062]")}, outputs{figure("[0,0,0.0063]")}, `cell 2, display 1, text/html
  data[19998]: [1,2,0.5]
  data[19999]: [1,2,0.5]
- data[20000]: [0,0,0.0062]
+ data[20000]: [0,0,0.0063]
  data[20001]: [1,2,0.5]
  data[20002]: [1,2,0.5]
`},
	} {
		if diff := cmp.Diff(c.want, describe(c.saved, c.fresh)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestManyChangesAreCutShort(t *testing.T) {
	var saved, fresh strings.Builder
	for i := range 5000 {
		fmt.Fprintln(&saved, i)
		fmt.Fprintln(&fresh, i+i%10/9*10_000)
	}
	got := describe(outputs{stdout(saved.String())}, outputs{stdout(fresh.String())})
	if !strings.Contains(got, "- 9\n+ 10009\n") || !strings.HasSuffix(got, "... and more\n") || strings.Count(got, "\n") > maxLines+2 {
		t.Error(got)
	}
}

func TestOnlyAFiguresDataAndCaptionCount(t *testing.T) {
	figure := func(fallback, caption string) outputs {
		return outputs{shows("text/html", `<knight-figure><figure>`+fallback+`<figcaption>`+caption+
			`</figcaption></figure><script type="application/json">{"version":1}</script></knight-figure>`)}
	}
	saved := figure("<p>Run the cells.</p>", "One")
	if got := describe(saved, figure(`<img src="data:,">`, "One")); got != "" {
		t.Errorf("another picture counts:\n%s", got)
	}
	if got := describe(saved, figure("", "Two")); !strings.Contains(got, "- caption: One\n+ caption: Two\n") {
		t.Errorf("another caption gives:\n%s", got)
	}
}

func TestAFigureOfAnEarlierFormatIsTheSameFigure(t *testing.T) {
	chart := func(version int, panel string) outputs {
		return outputs{shows("text/html", fmt.Sprintf(`<knight-figure><figure></figure><script type="application/json">`+
			`{"version":%d,"description":"A chart.","panels":[{"kind":"echarts",%s}]}</script></knight-figure>`, version, panel))}
	}
	saved := chart(1, `"option":{"n":1},"layers":[{"kind":"title","name":"T"}],"frames":[[0]]`)
	const today = `"layers":[{"kind":"option","option":{"n":%d}},{"kind":"title","name":"T"}],"frames":[[0,1]]`
	if got := describe(saved, chart(3, fmt.Sprintf(today, 1))); got != "" {
		t.Errorf("the format counts:\n%s", got)
	}
	if got := describe(saved, chart(3, fmt.Sprintf(today, 2))); !strings.Contains(got, "+ panels[0].layers[0].option.n: 2\n") {
		t.Errorf("other data gives:\n%s", got)
	}
}

func TestAValueSavedWithoutCommasIsTheSameNumber(t *testing.T) {
	book := func(value string) *notebook.Notebook {
		c := notebook.Cell{Type: notebook.Markdown, Source: "`{go} n`"}
		c.SetValues(map[string]string{"n": value})
		return &notebook.Notebook{Cells: []notebook.Cell{c}}
	}
	for saved, want := range map[string]int{"1,000,000": 0, "1000000": 0, "1e+06": 0, "1000001": 1} {
		if got := Outputs(book(saved), book("1,000,000")); len(got) != want {
			t.Errorf("%s: got %v, want %d differences", saved, got, want)
		}
	}
}
