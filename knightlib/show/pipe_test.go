//go:build unix

package show

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/protocol/display"
)

type drawing struct {
	html  string
	err   error
	setup bool
}

func (d drawing) HTML() (string, error) { return d.html, d.err }
func (d drawing) String() string        { return "a drawing" }
func (d drawing) IsSetup() bool         { return d.setup }

// cells are the programs that the tests run, each in a process of its own.
var cells = map[string]func(){
	"displays": func() {
		Figure(drawing{html: "<script></script>", setup: true})
		Figure(drawing{html: strings.Repeat("x", 1<<20)})
		Markdown("*done*")
	},
	"progress": func() {
		update := Progress("<b>")
		update(1, 4)
		update(4, 4)
	},
	"mistake": func() {
		Figure(drawing{err: errors.New("square (9,9) is off the board")})
		fmt.Println("went on")
	},
	"inputs": func() {
		n := Slider("stickers", 2, 40, 20)
		fmt.Println(n, Slider("stickers", 2, 40, 20), Slider("p", 0, 1, 0.125), LogSlider("trials", 10, 1_000_000, 1000),
			Choice("piece", "knight", "camel"), Seed(7))
	},
	"swapped":  func() { Slider("n", 20, 2, 40) },
	"outside":  func() { Slider("n", 2, 20, 40) },
	"zero log": func() { LogSlider("n", 0, 20, 4) },
	"twice":    func() { Seed(1); Seed(2) },
	"gonbui": func() {
		type taken struct{ Address string }
		gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", taken{})
		Markdown("text")
	},
}

func TestMain(m *testing.M) {
	if name := os.Getenv("SHOW_TEST_CELL"); name != "" {
		cells[name]()
		return
	}
	os.Exit(m.Run())
}

// runCell plays the kernel's part, and returns the displays that it acknowledged.
func runCell(t *testing.T, name string) (displays []display.Message, printed string, err error) {
	t.Helper()
	if err := display.Register(); err != nil {
		t.Fatal(err)
	}
	fromCell, cellOut, errOut := os.Pipe()
	cellBack, toCell, errBack := os.Pipe()
	if err := errors.Join(errOut, errBack); err != nil {
		t.Fatal(err)
	}
	defer fromCell.Close()
	defer toCell.Close()
	var output strings.Builder
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "SHOW_TEST_CELL="+name, "GONB_PIPE=/dev/fd/3", "GONB_PIPE_BACK=/dev/fd/4")
	cmd.ExtraFiles, cmd.Stdout, cmd.Stderr = []*os.File{cellOut, cellBack}, &output, &output
	if err := errors.Join(cmd.Start(), cellOut.Close(), cellBack.Close()); err != nil {
		t.Fatal(err)
	}
	var pending []display.Message
	for dec, enc := gob.NewDecoder(fromCell), gob.NewEncoder(toCell); ; {
		var m display.Message
		if dec.Decode(&m) != nil {
			break
		}
		request, ok := m.Data["gonb/comm_value"].(display.CommValue)
		if !ok {
			pending = append(pending, m)
			continue
		}
		if request.Address != "#gonbui/sync" || len(pending) != 1 {
			t.Errorf("got %+v after %d displays, want a sync after each", request, len(pending))
		}
		displays, pending = append(displays, pending...), nil
		if err := enc.Encode(display.CommValue{Address: "#gonbui/sync_ack", Value: request.Value}); err != nil {
			t.Errorf("the cell did not wait for its acknowledgement: %v", err)
		}
	}
	err = cmd.Wait()
	return displays, output.String(), err
}

func TestDisplaysReachTheKernel(t *testing.T) {
	got, printed, err := runCell(t, "displays")
	if err != nil || printed != "" {
		t.Fatalf("the cell printed %q and ended with %v", printed, err)
	}
	want := []display.Message{
		{Data: map[string]any{"text/html": "<script></script>", "text/plain": "a drawing", "application/vnd.knightbook.setup": "1"}},
		{Data: map[string]any{"text/html": strings.Repeat("x", 1<<20), "text/plain": "a drawing"}},
		{Data: map[string]any{"text/markdown": "*done*", "text/plain": "*done*"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("displays (-want +got):\n%.2000s", diff)
	}
}

func TestProgressUpdatesOneDisplay(t *testing.T) {
	first, _, _ := runCell(t, "progress")
	second, _, _ := runCell(t, "progress")
	if len(first) != 2 || len(second) != 2 {
		t.Fatalf("got %d and %d displays, want 2 each", len(first), len(second))
	}
	if id := first[0].DisplayID; id == "" || id != first[1].DisplayID || id == second[0].DisplayID {
		t.Errorf("want one display id in each run and a new one for the next, got %+v and %+v", first, second)
	}
	if diff := cmp.Diff(first[1].Data, second[1].Data); diff != "" {
		t.Errorf("the finished bar differs between runs:\n%s", diff)
	}
	last := first[1].Data
	if last["application/vnd.knightbook.progress"] != "100" || !strings.Contains(fmt.Sprint(last["text/html"]), "&lt;b&gt;") {
		t.Errorf("the finished bar is %v", last)
	}
}

func TestMistakesStopTheCell(t *testing.T) {
	for name, want := range map[string]string{
		"mistake":  "error: square (9,9) is off the board\n",
		"swapped":  "error: show.Slider \"n\": least (20) must be below most (2); the order is label, least, most, initial\n",
		"outside":  "error: show.Slider \"n\": the initial value 40 is not from 2 to 20; the order is label, least, most, initial\n",
		"zero log": "error: show.LogSlider \"n\": a logarithmic range must start above 0, and this starts at 0\n",
		"gonbui":   "error: a cell cannot display through both show and gonbui: pass the figure's HTML to gonbui.DisplayHTML\n",
	} {
		displays, printed, err := runCell(t, name)
		if err == nil || printed != want || len(displays) > 0 {
			t.Errorf("%s: printed %q, showed %v and ended with %v; want only %q", name, printed, displays, err, want)
		}
	}
}

func TestInputsGiveTheirInitialValues(t *testing.T) {
	displays, printed, err := runCell(t, "inputs")
	if want := "20 20 0.125 1000 knight 7\n"; err != nil || printed != want {
		t.Fatalf("the cell printed %q and ended with %v, want %q", printed, err, want)
	}
	var got []display.Input
	for _, m := range displays {
		in, _ := display.ReadInput(m.Data)
		got = append(got, in)
	}
	want := []display.Input{
		{Kind: "slider", Label: "stickers", Value: 20, Least: 2, Most: 40, Step: 1, Whole: true},
		{Kind: "slider", Label: "p", Value: 0.125, Most: 1, Step: 0.001},
		{Kind: "slider", Label: "trials", Value: 1000, Least: 10, Most: 1e6, Log: true, Whole: true},
		{Kind: "choice", Label: "piece", Most: 1, Step: 1, Whole: true, Options: []string{"knight", "camel"}},
		{Kind: "seed", Label: "seed", Value: 7, Least: 1 - 1<<53, Most: 1<<53 - 1, Step: 1, Whole: true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("inputs (-want +got):\n%s", diff)
	}
}

func TestInputsTakeTheReadersValuesWithinTheirRanges(t *testing.T) {
	t.Setenv("KNIGHTBOOK_INPUTS", `{"stickers": 3.4, "p": -2, "trials": 1e300, "piece": 9, "seed": -5, "other": 1}`)
	displays, printed, err := runCell(t, "inputs")
	if want := "3 3 0 1000000 camel -5\n"; err != nil || printed != want {
		t.Fatalf("the cell printed %q and ended with %v, want %q", printed, err, want)
	}
	var said []any
	for _, m := range displays {
		said = append(said, m.Data["text/plain"])
	}
	want := []any{
		"stickers = 3  (from 2 to 40: edit the number after that range in its show.Slider)",
		"p = 0  (from 0 to 1: edit the number after that range in its show.Slider)",
		"trials = 1,000,000  (from 10 to 1,000,000: edit the number after that range in its show.LogSlider)",
		"piece = camel  (to change it, put another option first in its show.Choice)",
		"seed = -5  (for another draw, put another number in show.Seed)",
	}
	if diff := cmp.Diff(want, said); diff != "" {
		t.Errorf("the output's text (-want +got):\n%s", diff)
	}
}

func TestTwoInputsCannotShareALabel(t *testing.T) {
	if _, printed, err := runCell(t, "twice"); err == nil || !strings.Contains(printed, "another input of this name") {
		t.Errorf("the cell printed %q and ended with %v", printed, err)
	}
}

func TestOnlyGoNBNeedsAPause(t *testing.T) {
	for cell, want := range map[string]time.Duration{"": 5 * time.Millisecond, "1": 0} {
		t.Setenv(display.CellVariable, cell)
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			err := newPipe(io.Discard).send(display.Message{Data: map[string]any{"text/plain": "text"}})
			if took := time.Since(began); err != nil || took != want {
				t.Errorf("with %s=%q a display took %v, want %v; error: %v", display.CellVariable, cell, took, want, err)
			}
		})
	}
}
