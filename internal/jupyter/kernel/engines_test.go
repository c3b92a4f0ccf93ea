//go:build unix

package kernel

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/test/testenv"
)

// relayed runs a test on GoNB. As that may be absent, our own kernel also takes its place behind the relay.
func relayed(t *testing.T, test func(t *testing.T, behind []string)) {
	t.Run("relayed", func(t *testing.T) { test(t, []string{testenv.Command(t), "kernel", "serve"}) })
	t.Run("GoNB", func(t *testing.T) { test(t, realGoNB(t)) })
}

func realGoNB(t *testing.T) []string { return []string{testenv.GoNB(t), "--kernel"} }

func (c *client) move(code string, values object) result {
	c.Helper()
	metadata, _ := json.Marshal(object{"knightbookInputs": values})
	return c.wait(c.sendWith(c.shell, "execute_request", executeRequest(code), string(metadata)))
}

// markup returns the HTML that was displayed, in which GoNB gives the compiler's errors.
func (r result) markup() (all string) {
	for _, e := range r.events {
		if data, ok := e.content["data"].(object); ok {
			all += fmt.Sprint(data["text/html"])
		}
	}
	return all
}

func TestValuesApplyToOneRun(t *testing.T) {
	test := func(t *testing.T, behind []string) {
		const label = "λ \"a\" \\n 🐴\t$HOME"
		slides := fmt.Sprintf("%%%%\nfmt.Print(10 / show.Slider(%q, 0, 9, 1))", label)
		c := startIn(t, t.TempDir(), behind)
		if r := c.move(slides, object{label: 2}); r.reply["ename"] != notRun || r.kinds() != "status status" {
			t.Errorf("before the cell has run, a move gave %s and %v", r.kinds(), r.reply)
		}
		for i, step := range []struct {
			values object
			want   string
		}{{nil, "10"}, {object{label: 2}, "5"}, {nil, "10"}, {object{label: 0}, "divide by zero"}, {nil, "10"}, {object{}, "10"}} {
			var r result
			if step.values == nil {
				r = c.run(slides)
			} else {
				r = c.move(slides, step.values)
			}
			in, _ := display.ReadInput(r.events[2].content["data"].(object))
			if !strings.Contains(r.text(), step.want) || in.Chosen != (len(step.values) > 0) || r.reply["execution_count"] != float64(i+1) {
				t.Errorf("%v gave %q, %+v and %v", step.values, r.text(), in, r.reply)
			}
		}
	}
	t.Run("built in", func(t *testing.T) { test(t, nil) })
	relayed(t, test)
}

func TestRelayInterruptsAndDropsTheQueue(t *testing.T) {
	relayed(t, func(t *testing.T, behind []string) {
		c := startIn(t, t.TempDir(), behind)
		endless, queued := c.submit("%%\nfmt.Println(\"begun\")\ntime.Sleep(time.Hour)"), c.submit("%%\nfmt.Print(1)")
		c.firstStream(endless)
		c.ask(c.control, "interrupt_request", object{})
		if first, second := c.wait(endless).reply, c.wait(queued).reply; first["status"] != "error" || second["status"] != "aborted" {
			t.Errorf("got %v and %v", first, second)
		}

		compiling := c.submit("%%\ntime.Sleep(time.Hour)")
		for c.next(c.events, compiling).kind != "execute_input" {
			continue
		}
		c.ask(c.control, "interrupt_request", object{})
		c.wait(compiling)
		if r := c.run("%%\nabsent()"); !strings.Contains(strings.ToLower(fmt.Sprint(r.events)), "cell[3]") && !strings.Contains(r.text(), "cell [3]") {
			t.Errorf("want the error in the third cell; got %v", r.events)
		}
		c.works()
	})
}

func TestRelayPassesRequestsOnAndDrawsPictures(t *testing.T) {
	relayed(t, func(t *testing.T, behind []string) {
		t.Setenv(ScriptVariable, "1")
		testenv.Assets(t)
		c := startIn(t, t.TempDir(), behind)
		if got := c.ask(c.shell, "kernel_info_request", object{})["implementation"]; got != filepath.Base(behind[0]) {
			t.Errorf("the kernel calls itself %q", got)
		}
		c.ask(c.shell, "history_request", object{})
		r := c.run("%%\nshow.Figure(plot.Board(knightlib.Rect(3, 3)))")
		if !slices.ContainsFunc(r.events, func(e received) bool { data, _ := e.content["data"].(object); return data["image/png"] != nil }) {
			t.Errorf("no picture in %s: %s", r.kinds(), r.text())
		}

		if r := c.run("%%\nfor i := range 50_000 { fmt.Println(i) }"); !strings.Contains(fmt.Sprint(r.events[len(r.events)-2]), "(lines: 50,000)") {
			t.Errorf("want the text folded, and no line lost; got %v", r.events[len(r.events)-2])
		}
	})
}

func TestKernelEndsWithGoNB(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a kernel")
	}
	conn := freeConnection(t)
	conn.path = "/nowhere/kernel-1.json"
	var log strings.Builder
	err := Serve(t.Context(), conn, Options{Dir: t.TempDir(), Log: &log, GoNB: []string{"sh", "-c", "echo no such flag; exit 2"}})
	if !errors.Is(err, errGoNBEnded) || !strings.Contains(log.String(), "no such flag") {
		t.Errorf("got %v and %q", err, &log)
	}
}

func TestGoNBImportsWhatOurRunnerDoes(t *testing.T) {
	behind, dir := realGoNB(t), t.TempDir()
	testenv.WriteTree(t, dir, map[string][]byte{
		"go.mod": []byte("module a.test/m\ngo 1.26\n"),
		"internal/sum/sum.go": []byte("package sum\nimport \"os\"\nconst V = 2\nfunc Note() (int, error) {\n" +
			"f, _ := os.OpenFile(\"notes\", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)\nreturn f.WriteString(\"x\")\n}\n"),
		"near/go.mod":  []byte("module example.invalid/near\n"),
		"near/near.go": []byte("package near\nconst V = 3\n"),
	})
	c := startIn(t, dir, behind)
	const use = "%%\nfmt.Print(sum.V, knightlib.Square{X: 5}.X, charts.NewBar() != nil)"
	for _, step := range [][2]string{
		{use, "2 5 true"},
		{"%reset", "reset"},
		{use, "2 5 true"},
		{"!*rm go.work", ""},
		{use, "2 5 true"},
		{"import \"github.com/google/uuid\"\n%%\nfmt.Print(uuid.Max)", "ffffffff-"},
		{"var noted, _ = sum.Note()", ""},
		{"%%\nfmt.Print(sum.V)", "2"},
		{"!echo [$(cat notes)]", "[xx]"},
		{"!*go mod edit -replace example.invalid/near=$GONB_DIR/near\nimport \"example.invalid/near\"\n%%\nfmt.Print(near.V)", "3"},
		{"import _ \"example.invalid/absent\"", "example.invalid/absent"},
		{"const (\n\t_ = iota\n\tA\n\t_\n)", "warning: line "},
	} {
		if strings.Contains(step[0], "invalid") {
			c.run("%env GOPROXY off")
		}
		if r := c.run(step[0]); !strings.Contains(r.text()+r.markup(), step[1]) || r.reply["status"] != "ok" && !strings.Contains(step[0], "absent") {
			t.Errorf("%s\ngave %q, want %q", step[0], r.text(), step[1])
		}
	}
	build := strings.TrimSpace(c.run("!echo $GONB_TMP_DIR").text())
	c.ask(c.control, "shutdown_request", object{"restart": false})
	testenv.Must(t, <-c.served)
	if _, err := os.Stat(build); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("%s is left: %v", build, err)
	}
}

func TestGoNBEndsAlthoughACellDoesNot(t *testing.T) {
	c := startIn(t, t.TempDir(), realGoNB(t))
	c.firstStream(c.submit("!echo begun; sleep 600; echo x"))
	c.ask(c.control, "shutdown_request", object{"restart": false})
	select {
	case err := <-c.served:
		testenv.Must(t, err)
	case <-time.After(patience):
		t.Fatal("the kernel goes on")
	}
}

func TestGoNBIsStoppedForEndlessDisplays(t *testing.T) {
	c := startIn(t, t.TempDir(), realGoNB(t))
	if r := c.run("%%\nfor { show.Markdown(strings.Repeat(\"x\", 1<<20)) }"); !strings.Contains(r.text(), "stopped at the limit of 50 MB") {
		t.Errorf("got %.200q", r.text())
	}
	c.works()
}

func TestGoNBAsksForInputThroughTheRelay(t *testing.T) {
	c := startIn(t, t.TempDir(), realGoNB(t))
	stdin, prompts := c.dial(zmq4.NewDealer, c.conn.Stdin), make(chan received, 10)
	go collect(stdin, prompts)
	request := executeRequest("%with_inputs\n!read name; echo hello $name")
	request["allow_stdin"] = true
	id := c.send(c.shell, "execute_request", request)
	c.next(prompts, id)
	c.send(stdin, "input_reply", object{"value": "knight"})
	if r := c.wait(id); !strings.Contains(r.text(), "hello knight") {
		t.Errorf("got %q", r.text())
	}
}
