//go:build unix

package endtoend

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"example.com/knightbook/internal/notebook"
)

// endless ignores Ctrl-C, starts a child, and says who they are.
const endless = `=== code
%%
signal.Ignore(os.Interrupt)
child := exec.Command("sleep", "3600")
child.Start()
os.WriteFile("pids.tmp", fmt.Append(nil, os.Getpid(), child.Process.Pid), 0o644)
os.Rename("pids.tmp", "pids")
time.Sleep(time.Hour)`

func TestCtrlCLeavesNothing(t *testing.T) {
	knightbook := binary(t)
	t.Parallel()
	for command, status := range map[string]int{"report": 1, "check --update": 1, "preview --port 0": 0} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			dir, temp := t.TempDir(), t.TempDir()
			must(t, notebook.Write(filepath.Join(dir, "n.ipynb"), fromCells(endless)))
			run(t, dir, knightbook, "report", "n.ipynb", "--no-execute")
			before := readTree(t, dir, nil)

			var stderr bytes.Buffer
			cmd := exec.Command(knightbook, append(strings.Fields(command), "n.ipynb")...)
			cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "TMPDIR="+temp), &stderr
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			must(t, cmd.Start())
			defer cmd.Process.Kill() //nolint:errcheck // it has ended, unless the test failed
			var pids []byte
			eventually(t, "the cell starts", func() bool {
				pids, _ = os.ReadFile(filepath.Join(dir, "pids"))
				return pids != nil
			})
			if entries, _ := os.ReadDir(temp); len(entries) == 0 {
				t.Error("the run does not use TMPDIR, so this test cannot see its files")
			}

			must(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGINT)) // to the group, as a terminal does
			_ = cmd.Wait()
			if got := cmd.ProcessState.ExitCode(); got != status || status != 0 && stderr.String() != "knightbook: interrupted\n" {
				t.Errorf("exit status %d, want %d; it said:\n%s", got, status, &stderr)
			}
			for _, field := range strings.Fields(string(pids)) {
				pid, err := strconv.Atoi(field)
				must(t, err)
				eventually(t, "process "+field+" ends", func() bool { return ended(pid) })
			}
			if entries, _ := os.ReadDir(temp); len(entries) > 0 {
				t.Errorf("left in the temporary folder: %v", entries)
			}
			must(t, os.Remove(filepath.Join(dir, "pids")))
			if !maps.EqualFunc(before, readTree(t, dir, nil), bytes.Equal) {
				t.Error("the notebook's folder or the site has changed")
			}
		})
	}
}

// ended also counts a process that nobody has reaped, as happens in containers.
func ended(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) || bytes.Contains(stat, []byte(") Z "))
}
