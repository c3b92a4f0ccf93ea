package playground

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/test/testenv"
)

// knightbook returns a function that runs a command line as the page shows it, and decodes its JSON.
func knightbook(t *testing.T) func(line string, answer any, more ...string) {
	t.Helper()
	binary := testenv.Command(t)
	return func(line string, answer any, more ...string) {
		t.Helper()
		out, err := exec.Command(binary, append(strings.Fields(line + " --json")[1:], more...)...).Output()
		if err == nil {
			err = json.Unmarshal(out, answer)
		}
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

// spreadCounts downloads the first figure's CSV, and returns its counts as rows of turn, x, y and count.
const spreadCounts = `new Promise((done) => {
	HTMLAnchorElement.prototype.click = async function () { done(await (await fetch(this.href)).text()) };
	document.querySelector("[aria-label$=CSV]").click();
}).then((text) => text.trim().split("\r\n").map((line) => line.split(",")).filter((row) => row[1] !== "blocked")
	.map(([turn, , x, y, , count]) => [turn, x, y, count]))`

func TestAnswersEqualThoseOfTheCommandsAndCells(t *testing.T) {
	p := open(t, "")
	command := knightbook(t)
	cells := &notebook.Notebook{Path: "playground.ipynb"}
	var printed []string
	expectCell := func(format string, args ...any) {
		cells.Cells = append(cells.Cells, notebook.Cell{Type: notebook.Code, Source: textOf(p, "#cell")})
		printed = append(printed, fmt.Sprintf(format, args...))
	}

	for address, moves := range map[string]int{
		"paths?board=30":       20,
		"paths?to=b2":          4,
		"paths?board=3&to=2,2": -1,
		"paths?block=b3;c2":    -1,
		"paths?board=inf&from=-2,-2&to=0,0&block=-1,0;3,3": 4,
		"paths?board=12x8&leaper=0,2&to=5,7&block=1,3":     5,
	} {
		visit(p, address)
		var want struct {
			Moves  int
			Route  [][2]int
			Routes string
		}
		command(textOf(p, "#command"), &want)
		route := ""
		for _, s := range want.Route {
			route += fmt.Sprintf(" (%d,%d)", s[0], s[1])
		}
		got := facts(p)
		if want.Moves != moves || strings.Replace(got[0], "no way", "-1", 1) != fmt.Sprint(moves) ||
			strings.ReplaceAll(got[2], ",", "") != want.Routes || textOf(p, "#route") != strings.TrimSpace(route) {
			t.Errorf("%s: the page has %q and the command %+v; want %d moves", address, got, want, moves)
		}
		expectCell("moves: %d\nroutes: %s\n", moves, want.Routes)
	}

	for _, c := range []struct{ address, flags string }{
		{"walks?trials=1e6&seed=7", "--trials 1e6 --seed 7"},
		{"walks?trials=1e15&method=split&seed=-3", "--trials 1e15 --method split --seed -3"},
		{"walks?board=8&block=d4&turns=30", "--board 8 --block d4 --turns 30"},
		{"walks?board=8x12&from=d4&leaper=camel&edge=fall&method=split&trials=1e9", "--board 8x12 --from d4 --leaper camel --edge fall --method split --trials 1e9"},
	} {
		visit(p, c.address)
		var want, shown struct{ Home []int }
		file := filepath.Join(t.TempDir(), "counts.csv")
		command("knightbook walk "+c.flags, &want, "--csv", file)
		command(textOf(p, "#command"), &shown)
		home := testenv.Eval[[]int](p, `[...document.querySelectorAll("#table td:nth-child(2)")].map((td) => Number(td.textContent.replaceAll(",", "")))`)
		if !cmp.Equal(home, want.Home) || !cmp.Equal(shown, want) {
			t.Errorf("%s: at home: the page has %v, its command %v; want %v", c.address, home, shown.Home, want.Home)
		}
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
		if got := testenv.Eval[[][]string](p, spreadCounts); err != nil || !cmp.Equal(got, rows) {
			t.Errorf("%s: the spread's %d counts are not the command's %d (%v)", c.address, len(got), len(rows), err)
		}
		got := facts(p)
		expectCell("simulated: %s %s\nexact: %s\n", got[0], got[1], got[3])
	}

	if err := run.Run(context.Background(), cells, run.Options{Dir: t.TempDir(), Root: testenv.Root(t)}); err != nil {
		t.Fatal(err)
	}
	for i, cell := range cells.Cells {
		if len(cell.Outputs) != 2 || cell.Outputs[0].Text != printed[i] {
			t.Errorf("the cell\n%s\ngave %.300v, want %q and a figure", cell.Source, cell.Outputs, printed[i])
		}
	}
}
