//go:build unix

package run

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
)

// writer is a cell that speaks the display protocol with no pause before a
// display, so that only the handshake can keep the order.
const writer = `
type comm struct { Address string; Value any }
type message struct { Data map[string]any; DisplayID string }
var (
	enc *gob.Encoder
	dec *gob.Decoder
)
func send(id string, data map[string]any) {
	if enc == nil {
		gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", comm{})
		gob.Register(map[string]any{})
		out, _ := os.OpenFile(os.Getenv("GONB_PIPE"), os.O_WRONLY, 0)
		back, _ := os.Open(os.Getenv("GONB_PIPE_BACK"))
		enc, dec = gob.NewEncoder(out), gob.NewDecoder(back)
	}
	enc.Encode(message{data, id})
}
func text(id, s string) {
	send(id, map[string]any{"text/plain": s})
	send("", map[string]any{"gonb/comm_value": comm{"#gonbui/sync", 7}})
	var ack comm
	if err := dec.Decode(&ack); err != nil || ack != (comm{"#gonbui/sync_ack", 7}) {
		panic(fmt.Sprint(ack, err))
	}
}`

func TestTextAndDisplaysKeepTheirOrder(t *testing.T) {
	t.Parallel()
	var want strings.Builder
	for i := range 300 {
		fmt.Fprintf(&want, "%d\n[display]\n%[1]d\n", i)
	}
	mustRun(t, options(t), want.String(), writer, "%%\nfor i := range 300 { fmt.Println(i); text(\"\", fmt.Sprint(i)) }")
}

func TestRecordedOutputs(t *testing.T) {
	t.Parallel()
	nb := book(writer,
		"%%\ntext(\"a\", \"old\")\ntext(\"b\", \"old\")\ntext(\"b\", \"new\")",
		`%%
text("a", "from a later cell")
fmt.Fprint(os.Stderr, "e1 ")
fmt.Print("caf\xc3")
send("p", map[string]any{"`+display.ProgressMIME+`": "1"})
time.Sleep(20 * time.Millisecond)
fmt.Fprint(os.Stderr, "e2")
fmt.Print("\xa9 \xff ", os.Getenv("GONB_TMP_DIR"))`,
		`%%
send("", map[string]any{"text/html": strings.Repeat("x", 1e6)})
send("", map[string]any{"image/png": []byte{1, 2, 3}, "application/json": map[string]any{"n": 1}})`)
	if err := Run(t.Context(), nb, options(t)); err != nil {
		t.Fatal(err)
	}
	if got, want := describe(nb.Cells[1]), "[display]\nfrom a later cell\n[display]\nnew\n"; got != want {
		t.Errorf("updates: got %q, want %q", got, want)
	}
	if got, want := describe(nb.Cells[2]), "café \ufffd $GONB_TMP_DIR[stderr]\ne1 e2"; got != want || len(nb.Cells[2].Outputs) != 2 {
		t.Errorf("streams: got %q in %d outputs, want %q in 2", got, len(nb.Cells[2].Outputs), want)
	}
	outputs := nb.Cells[3].Outputs
	if len(outputs) != 2 {
		t.Fatalf("%d of 2 displays arrived without a handshake", len(outputs))
	}
	want := notebook.Bundle{"image/png": "AQID", "application/json": map[string]any{"n": json.Number("1")}}
	if diff := cmp.Diff(want, outputs[1].Data); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestDisplaysInASession(t *testing.T) {
	t.Parallel()
	c := newConsole(t, options(t))
	c.expect(writer+"\n%%\ntext(\"a\", \"1\")\ntext(\"a\", \"2\")", "")
	if d := c.displays; len(d) != 2 || d[0].Update || !d[1].Update || d[1].ID != "a" {
		t.Errorf("got %+v, want a display and its update", d)
	}
	for source, want := range map[string]string{
		`send("", map[string]any{"gonb/comm_value": comm{"/slider", 1}}); time.Sleep(time.Hour)`: "does not support widgets",
		`send("", map[string]any{"application/json": math.NaN()})`:                               "application/json cannot be saved",
		`os.WriteFile(os.Getenv("GONB_PIPE"), []byte("\x03abc"), 0)`:                             "could not be read",
		`for { text("", "again") }`:                                                              "limit of 10000 displays",
	} {
		if err := c.try(t.Context(), "%%\n"+source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}
