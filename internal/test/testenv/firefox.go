package testenv

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Firefox returns the path of the browser.
func Firefox(t testing.TB) string {
	t.Helper()
	return slowTool(t, "install it with `apt-get install firefox-esr`", "firefox-esr", "firefox")
}

// firefoxSettings keep it off the network, and have it choose a port and save downloads unasked.
const firefoxSettings = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("marionette.port", 0);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
`

// NewFirefox starts Firefox with an empty profile. It speaks Marionette, which
// is built into Firefox, as Debian has no geckodriver.
func NewFirefox(t testing.TB) *Browser {
	t.Helper()
	program, profile, downloads := Firefox(t), t.TempDir(), t.TempDir()
	WriteFile(t, filepath.Join(profile, "user.js"), fmt.Sprintf(firefoxSettings, downloads))
	start(t, exec.Command(program, "--headless", "--no-remote", "--marionette", "--profile", profile))
	var port []byte
	Eventually(t, "Firefox names its port", func() bool {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		return len(port) > 0
	})
	conn := dial(t, strings.TrimSpace(string(port)))
	m := &marionette{conn: conn, in: bufio.NewReader(conn)}
	Must(t, m.read(new(object))) // its greeting
	t.Cleanup(func() {
		// Firefox closes the connection as it ends, and then writes no more to its profile.
		_, _ = m.call("Marionette:Quit", object{"flags": []string{"eForceQuit"}})
		_, _ = io.Copy(io.Discard, conn)
		conn.Close()
	})
	b := &Browser{Downloads: downloads, t: t, send: func(c webDriverCommand, parameters object) (json.RawMessage, error) {
		return m.call("WebDriver:"+c.name, parameters)
	}}
	b.do(webDriverCommand{name: "NewSession"}, object{"timeouts": object{"script": Patience.Milliseconds()}})
	return b
}

// A marionette exchanges JSON messages with Firefox, each after its length and a colon.
type marionette struct {
	conn   net.Conn
	in     *bufio.Reader
	serial int
}

func (m *marionette) call(name string, parameters object) (json.RawMessage, error) {
	m.serial++
	request, err := json.Marshal([]any{0, m.serial, name, parameters})
	if err != nil {
		return nil, err
	}
	if err := m.conn.SetDeadline(time.Now().Add(Patience)); err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(m.conn, "%d:%s", len(request), request); err != nil {
		return nil, err
	}
	var failure struct{ Error, Message string }
	var result struct{ Value json.RawMessage }
	if err := m.read(&[]any{new(int), new(int), &failure, &result}); err != nil {
		return nil, err
	}
	if failure.Error != "" {
		return nil, fmt.Errorf("%s: %s", failure.Error, failure.Message)
	}
	return result.Value, nil
}

func (m *marionette) read(message any) error {
	var size int
	if _, err := fmt.Fscanf(m.in, "%d:", &size); err != nil {
		return err
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(m.in, data); err != nil {
		return err
	}
	return json.Unmarshal(data, message)
}
