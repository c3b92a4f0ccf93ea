package testenv

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"
)

// NewWebKit starts WebKitGTK, which has Safari's engine, on a display of its own.
func NewWebKit(t testing.TB) *Browser {
	t.Helper()
	const hint = "install it with `apt-get install webkit2gtk-driver xvfb`"
	program := slowTool(t, hint, "WebKitWebDriver")
	display := startDisplay(t, slowTool(t, hint, "Xvfb"))
	port := freePort(t)
	driver := exec.Command(program, "--host=127.0.0.1", "--port="+port)
	driver.Env = append(driver.Environ(), "DISPLAY=:"+display, "GDK_BACKEND=x11")
	start(t, driver)
	dial(t, port).Close()

	sessions := "http://127.0.0.1:" + port + "/session"
	capabilities := object{"alwaysMatch": object{"timeouts": object{"script": Patience.Milliseconds()}}}
	value, err := request(http.MethodPost, sessions, object{"capabilities": capabilities})
	Must(t, err)
	var session struct{ SessionID string }
	Must(t, json.Unmarshal(value, &session))
	base := sessions + "/" + session.SessionID
	t.Cleanup(func() { _, _ = request(http.MethodDelete, base, object{}) }) // which ends the browser
	return &Browser{t: t, send: func(c webDriverCommand, parameters object) (json.RawMessage, error) {
		return request(http.MethodPost, base+strings.Replace(c.path, "{id}", fmt.Sprint(parameters["id"]), 1), parameters)
	}}
}

// startDisplay returns the number that Xvfb has chosen.
func startDisplay(t testing.TB, xvfb string) string {
	t.Helper()
	cmd := exec.Command(xvfb, "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp")
	out, err := cmd.StdoutPipe()
	Must(t, err)
	start(t, cmd)
	number, err := bufio.NewReader(out).ReadString('\n')
	Must(t, err)
	return strings.TrimSpace(number)
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

// request sends a WebDriver command over HTTP, and returns its value.
func request(method, address string, parameters object) (json.RawMessage, error) {
	body, err := json.Marshal(parameters)
	if err != nil {
		return nil, err
	}
	r, err := http.NewRequest(method, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: Patience}).Do(r)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", response.Status, reply.Value)
	}
	return reply.Value, nil
}
