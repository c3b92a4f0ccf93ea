//go:build unix

package kernel

import (
	"fmt"
	"strings"
	"testing"

	"example.com/knightbook/internal/protocol/display"
)

// firstStream waits for a cell's first printed text.
func (c *client) firstStream(id string) string {
	c.Helper()
	for {
		switch e := c.next(c.events, id); e.kind {
		case "stream":
			return e.content["text"].(string)
		case "error":
			c.Fatal(e.content)
		}
	}
}

func TestExecute(t *testing.T) {
	c := start(t)
	if r := c.run("func double(n int) int { return 2 * n }"); r.kinds() != "status execute_input status" || r.reply["execution_count"] != 1.0 {
		t.Errorf("a declaration gave %s and %v", r.kinds(), r.reply)
	}
	r := c.run("%%\nfmt.Print(double(21))\nshow.Markdown(\"*hi*\")\nfmt.Fprint(os.Stderr, \"!\")")
	if r.kinds() != "status execute_input stream display_data stream status" || r.text() != "42!" {
		t.Fatalf("got %s with %q", r.kinds(), r.text())
	}
	if got := fmt.Sprint(r.events[2].content["name"], r.events[3].content["data"].(object)["text/markdown"], r.events[4].content["name"]); got != "stdout*hi*stderr" {
		t.Errorf("got %s", got)
	}

	r = c.wait(c.send(c.shell, "execute_request", object{"code": "%%\nfmt.Print(1)", "silent": true}))
	if r.kinds() != "status status" || r.reply["execution_count"] != 2.0 {
		t.Errorf("a silent cell gave %s and %v", r.kinds(), r.reply)
	}
}

func TestEachUserExpressionGetsAnAnswer(t *testing.T) {
	c := start(t)
	reply := c.ask(c.shell, "execute_request", object{"code": "", "user_expressions": object{"sum": "1 + 1"}})
	if answer, _ := reply["user_expressions"].(object)["sum"].(object); reply["status"] != "ok" || answer["status"] != "error" {
		t.Errorf("got %v", reply)
	}
}

func TestDisplayUpdates(t *testing.T) {
	c := start(t)
	r := c.run("%%\nbar := show.Progress(\"walks\")\nbar(1, 2)\nbar(2, 2)")
	if r.kinds() != "status execute_input display_data update_display_data status" {
		t.Fatalf("got %s with %q", r.kinds(), r.text())
	}
	first, update := r.events[2].content, r.events[3].content
	id := first["transient"].(object)["display_id"]
	if id == nil || id != update["transient"].(object)["display_id"] || update["data"].(object)["text/plain"] != "walks: 100%" {
		t.Errorf("%v was updated with %v", first, update)
	}
}

func TestErrorsNameCellAndLine(t *testing.T) {
	c := start(t)
	c.run("// Cell 1.\n\nfunc crash() { panic(\"no move\") }")
	for _, tc := range []struct{ code, want string }{
		{"%%\nx := 1\nfmt.Println(x, missing)", "cell [2], line 3"},
		{"%%\nx := crash\nx()", "cell [1], line 3"},
		{"%%\nfmt.Println(x)", "%%"}, // the hint that x was local to an earlier cell
	} {
		r := c.run(tc.code)
		if r.reply["status"] != "error" || !strings.HasSuffix(r.kinds(), "error status") || !strings.Contains(r.text(), tc.want) {
			t.Errorf("%q gave %v and %s; want %q in\n%s", tc.code, r.reply["status"], r.kinds(), tc.want, r.text())
		}
	}
}

func TestStopOnError(t *testing.T) {
	c := start(t)
	for stop, want := range map[bool]string{true: "aborted", false: "ok"} {
		failing := c.send(c.shell, "execute_request", object{"code": "%%\nos.Exit(3)", "stop_on_error": stop})
		queued, info := c.submit("!echo ran"), c.send(c.shell, "kernel_info_request", object{})
		if r := c.wait(failing); r.reply["status"] != "error" {
			t.Errorf("the failing cell: %v", r.reply)
		}
		if r := c.wait(queued); r.reply["status"] != want || (r.text() == "") != stop {
			t.Errorf("stop_on_error %v: the queued cell printed %q and gave %v", stop, r.text(), r.reply)
		}
		if r := c.wait(info); r.reply["status"] != "ok" {
			t.Errorf("the queued question: %v", r.reply)
		}
		c.works()
	}
}

func TestInterrupt(t *testing.T) {
	c := start(t)
	c.ask(c.control, "interrupt_request", object{}) // nothing runs, and the next cell must not suffer
	for _, code := range []string{
		"%%\nfmt.Print(\"live\")\nfor {}",
		"%%\nsignal.Ignore(os.Interrupt)\nfmt.Print(\"live\")\nfor {}",
		"!printf live; sleep 600",
	} {
		id := c.submit(code)
		if text := c.firstStream(id); text != "live" {
			t.Errorf("%q printed %q while it ran", code, text)
		}
		c.send(c.control, "interrupt_request", object{})
		if r := c.wait(id); r.reply["status"] != "error" || r.reply["ename"] != "Interrupted" {
			t.Errorf("%q gave %v", code, r.reply)
		}
		c.works()
	}
}

func TestEndlessOutputIsCutOff(t *testing.T) {
	c := start(t)
	for _, code := range []string{"%%\nfor { fmt.Println(\"♞ again\") }", "!yes"} {
		r := c.run(code)
		text := r.text()
		if r.reply["status"] != "error" || !strings.Contains(text, "limit of 2 MB") || strings.Count(text, "\n") > maxLines+2 || !strings.Contains(r.kinds(), "clear_output display_data") {
			t.Errorf("%q gave %v after %d bytes", code, r.reply, len(text))
		}
		if strings.ContainsRune(text, '\uFFFD') {
			t.Errorf("%q: a character was cut in two", code)
		}
		c.works()
	}
}

// An editor names its cells, and its page keeps the script until it is opened again.
func TestScriptGoesWithTheFirstFigure(t *testing.T) {
	c := start(t)
	t.Setenv(ScriptVariable, "")
	t.Setenv("KNIGHTBOOK_CACHE", t.TempDir()) // which remembers no picture
	for i, step := range []struct {
		page, metadata string
		scripts        int
	}{
		{"first", `{"cellId": "a"}`, 1},
		{"first", `{"cellId": "b"}`, 0},
		{"first", `{"cellId": "a"}`, 1},
		{"first", `{"cellId": "b", "deletedCells": ["a"]}`, 1},
		{"second", `{"cellId": "c"}`, 1},
	} {
		id := fmt.Sprint("figure-", i)
		c.sendFrames(c.shell, signed(testKey, fmt.Sprintf(`{"msg_id": %q, "msg_type": "execute_request", "session": %q}`, id, step.page), "{}", step.metadata,
			`{"code": "%%\nshow.Figure(plot.Board(knightlib.Rect(3, 3)))"}`))
		r := c.wait(id)
		if got := strings.Count(fmt.Sprint(r.events), display.SetupMIME); got != step.scripts {
			t.Errorf("step %d: the script was sent %d times, want %d", i, got, step.scripts)
		}
		if !strings.Contains(fmt.Sprint(r.events), "image/png:") { // then it follows
			if e := c.next(c.events, id); i > 0 || e.kind != "update_display_data" || e.content["data"].(object)["image/png"] == nil {
				t.Errorf("step %d: a %s follows the figure; only the first should need an update, with the picture", i, e.kind)
			}
		}
	}
}
