//go:build unix

package jupytertest

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"syscall"

	"example.com/knightbook/internal/test/testenv"
)

// A Server is a running JupyterLab.
type Server struct {
	*User
	Origin, Token string
	pid           int
	log           string        // the file that takes its output
	ended         chan struct{} // closed once Err is set
	Err           error
}

var announced = regexp.MustCompile(`(http://127\.0\.0\.1:\d+)/\S*\?token=(\w+)`)

// Lab runs the command's lab with the given arguments until the test ends.
func (u *User) Lab(args ...string) *Server {
	u.Helper()
	return u.serve(u.Binary, append(append([]string{"lab"}, args...), "--")...)
}

// PlainLab runs JupyterLab itself, with none of Knightbook's extensions, until the test ends.
func (u *User) PlainLab() *Server {
	u.Helper()
	return u.serve(testenv.Jupyter(u), "lab", "--allow-root")
}

// serve runs a program whose last arguments may be JupyterLab's options.
func (u *User) serve(program string, args ...string) *Server {
	u.Helper()
	testenv.Jupyter(u)
	testenv.Assets(u)
	u.Setting("apputils-extension/notification", `{"fetchNews": "false", "checkForUpdates": false}`)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		u.Fatal(err)
	}
	free.Close()
	cmd := u.command(program, append(args,
		"--no-browser", "--ip=127.0.0.1", fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port),
		"--LabApp.expose_app_in_browser=True",
		"--LabApp.workspaces_dir="+filepath.Join(u.TempDir(), "workspaces"),
		// JupyterLab is not to ask other hosts for news, updates or extensions.
		"--LabApp.news_url=None",
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
		"--LabApp.extension_manager=readonly",
	)...)
	s := &Server{User: u, log: filepath.Join(u.TempDir(), "lab.log"), ended: make(chan struct{})}
	log, err := os.Create(s.log)
	if err != nil {
		u.Fatal(err)
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		u.Fatal(err)
	}
	s.pid = cmd.Process.Pid
	go func() {
		s.Err = cmd.Wait()
		close(s.ended)
	}()
	u.Cleanup(func() {
		if s.CtrlC(); u.Failed() {
			u.Log(s.Messages())
		}
	})
	testenv.Eventually(u, "JupyterLab announces its address", func() bool {
		if m := announced.FindStringSubmatch(s.Messages()); m != nil {
			s.Origin, s.Token = m[1], m[2]
		} else if s.hasEnded() {
			u.Fatalf("lab ended: %v", s.Err)
		}
		return s.Token != ""
	})
	testenv.Eventually(u, "JupyterLab listens", func() bool {
		conn, err := net.Dial("tcp", free.Addr().String())
		return err == nil && conn.Close() == nil
	})
	return s
}

// Setting sets the user's preferences for one of JupyterLab's plugins.
func (u *User) Setting(plugin, preferences string) {
	testenv.WriteFile(u, filepath.Join(u.JupyterDir, "config", "lab", "user-settings", "@jupyterlab", plugin+".jupyterlab-settings"), preferences)
}

// Messages returns all that the command has printed so far.
func (s *Server) Messages() string {
	data, _ := os.ReadFile(s.log)
	return string(data)
}

func (s *Server) hasEnded() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

// CtrlC signals the command's process group, as a terminal does, and waits for its end.
func (s *Server) CtrlC() {
	if !s.hasEnded() {
		_ = syscall.Kill(-s.pid, syscall.SIGINT)
		testenv.Eventually(s, "lab ends", s.hasEnded)
	}
}
