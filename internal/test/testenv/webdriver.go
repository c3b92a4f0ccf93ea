package testenv

import (
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"testing"
	"time"
)

// A Browser is Firefox or WebKit, driven by WebDriver commands. It ends with the
// test. Its methods fail the test on an error.
type Browser struct {
	// Downloads is the folder that downloads go to. It is "" for WebKit, whose
	// test browser has no such setting.
	Downloads string

	t    testing.TB
	send func(c webDriverCommand, parameters object) (value json.RawMessage, err error)
}

type object = map[string]any

// A webDriverCommand has a name in Firefox's protocol, and a path within a
// session over HTTP. There "{id}" stands for the parameter of that name.
type webDriverCommand struct{ name, path string }

var (
	navigate = webDriverCommand{"Navigate", "/url"}
	execute  = webDriverCommand{"ExecuteScript", "/execute/sync"}
	click    = webDriverCommand{"ElementClick", "/element/{id}/click"}
	sendKeys = webDriverCommand{"ElementSendKeys", "/element/{id}/value"}
	perform  = webDriverCommand{"PerformActions", "/actions"}
)

func (b *Browser) do(c webDriverCommand, parameters object) json.RawMessage {
	b.t.Helper()
	value, err := b.send(c, parameters)
	if err != nil {
		b.t.Fatalf("%s %v: %v", c.name, parameters, err)
	}
	return value
}

// Open loads a URL, and waits for the load event.
func (b *Browser) Open(address string) { b.t.Helper(); b.do(navigate, object{"url": address}) }

func (b *Browser) eval(result any, expression string) {
	b.t.Helper()
	Must(b.t, json.Unmarshal(b.do(execute, object{"script": "return " + expression, "args": []any{}}), result))
}

// String returns the value of a JavaScript expression, as a string.
func (b *Browser) String(expression string) (value string) {
	b.t.Helper()
	b.eval(&value, "String("+expression+")")
	return value
}

// Wait waits until a JavaScript expression is truthy. It goes on waiting after an error, as
// the expression may throw, or the page may reload while it is being asked.
func (b *Browser) Wait(expression string) {
	b.t.Helper()
	var last string
	Eventually(b.t, expression, func() bool {
		value, err := b.send(execute, object{"script": "return Boolean(" + expression + ")", "args": []any{}})
		if err != nil && err.Error() != last {
			last = err.Error()
			b.t.Log("still waiting after:", last)
		}
		return string(value) == "true"
	})
}

// element waits for an element that a JavaScript expression gives, and returns its reference.
func (b *Browser) element(expression string) string {
	b.t.Helper()
	b.Wait(expression)
	var reference map[string]string
	b.eval(&reference, expression)
	return reference["element-6066-11e4-a52e-4f735466cecf"] // WebDriver's key for it
}

// Click clicks, with the mouse, the element that a JavaScript expression gives.
func (b *Browser) Click(element string) {
	b.t.Helper()
	id := b.element(element)
	b.String(element + `.scrollIntoView({block: "center", behavior: "instant"})`)
	b.do(click, object{"id": id})
}

// Pick chooses a file for the input that a JavaScript expression gives.
func (b *Browser) Pick(input, path string) {
	b.t.Helper()
	b.do(sendKeys, object{"id": b.element(input), "text": path})
}

// Keys types into the element that has the focus.
func (b *Browser) Keys(text string) {
	b.t.Helper()
	var actions []object
	for _, key := range text {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	b.do(perform, object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}

// start runs a program until the test ends. The program has a home folder of its own.
func start(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	home := t.TempDir()
	cmd.Env = append(cmd.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home)
	Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait() // it was told to end
	})
}

// dial waits until a program listens on a port of this machine.
func dial(t testing.TB, port string) (conn net.Conn) {
	t.Helper()
	Eventually(t, "port "+port+" is open", func() bool {
		conn, _ = net.Dial("tcp", "127.0.0.1:"+port)
		return conn != nil
	})
	return conn
}
