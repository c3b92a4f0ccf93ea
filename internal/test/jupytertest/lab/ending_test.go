//go:build unix

package lab

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

// startKernel has the server start a kernel, and returns the ids of both processes.
func startKernel(s *jupytertest.Server) (jupyter, kernel int) {
	s.Helper()
	s.Scratch("notebooks/00.ipynb", "!echo $JPY_PARENT_PID $PPID > pids")
	lab := s.OpenTab("/lab/tree/00.ipynb")
	lab.RunAll()
	pids, _ := os.ReadFile(s.Path("notebooks/pids"))
	if _, err := fmt.Sscan(string(pids), &jupyter, &kernel); err != nil {
		s.Fatal(err)
	}
	return jupyter, kernel
}

// isRunning counts a process that waits to be reaped as ended.
func isRunning(u *jupytertest.User, pid int) bool {
	state, status := u.Try("ps", "-o", "stat=", "-p", strconv.Itoa(pid))
	return status == 0 && !strings.Contains(state, "Z")
}

func TestLabIsGuardedAndEndsCleanly(t *testing.T) {
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	s := u.Lab("--kernel", "knightbook")
	for query, want := range map[string]int{"": http.StatusForbidden, "?token=" + s.Token: http.StatusOK} {
		resp, err := http.Get(s.Origin + "/api/contents" + query)
		if err != nil {
			t.Fatal(err)
		}
		if resp.Body.Close(); resp.StatusCode != want {
			t.Errorf("GET /api/contents%s: %s", query, resp.Status)
		}
	}
	jupyter, kernel := startKernel(s)
	if s.CtrlC(); s.Err != nil || isRunning(u, jupyter) || strings.Contains(s.Messages(), "Traceback") {
		t.Errorf("after Ctrl-C lab ended with %v", s.Err)
	}
	testenv.Eventually(t, "the kernel ends", func() bool { return !isRunning(u, kernel) })
	kept, _ := filepath.Glob(filepath.Join(u.JupyterDir, "*", "*"))
	runtime, _ := filepath.Glob(filepath.Join(u.JupyterDir, "data", "runtime", "*"))
	kept = append(kept, runtime...)
	if slices.ContainsFunc(kept, func(path string) bool { return strings.HasSuffix(path, "kernels") || strings.HasSuffix(path, ".json") }) {
		t.Errorf("the user's Jupyter folders hold %v", kept)
	}
}

func TestKernelEndsWhenJupyterIsKilled(t *testing.T) {
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	jupyter, kernel := startKernel(u.Lab("--kernel", "knightbook"))
	if !isRunning(u, kernel) {
		t.Fatal("the kernel is not running")
	}
	if err := syscall.Kill(jupyter, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "the kernel ends", func() bool { return !isRunning(u, kernel) })
}
