package livetest

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/testenv"
)

// Command returns the knightbook command, to be run in dir.
func Command(t testing.TB, dir string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Command(t), args...)
	testenv.Assets(t)
	cmd.Dir = dir
	return cmd
}

// Knightbook runs a command that must succeed, and returns all that it printed.
func Knightbook(t testing.TB, dir string, args ...string) string {
	t.Helper()
	out, err := Command(t, dir, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("knightbook %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// Publish makes a site in dir/site, and fails on any warning.
func Publish(t testing.TB, dir string, args ...string) (site string) {
	t.Helper()
	if out := Knightbook(t, dir, append([]string{"report"}, args...)...); strings.Contains(out, "warning") {
		t.Fatalf("report warned:\n%s", out)
	}
	return filepath.Join(dir, "site")
}

// Serve returns the address of a site on a loopback server, under a sub-path.
func Serve(t testing.TB, site string) string {
	const prefix = "/year 2/maths/"
	server := httptest.NewServer(http.StripPrefix(prefix, http.FileServer(http.Dir(site))))
	t.Cleanup(server.Close)
	return server.URL + "/year%202/maths/"
}

// A Host is a loopback server with any number of sites.
type Host struct {
	URL string // with a final slash
	*http.ServeMux
}

// NewHost starts a host that has no site yet.
func NewHost(t testing.TB) Host {
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return Host{server.URL + "/", mux}
}

// Mount serves a site under a path such as "content/3/".
func (h Host) Mount(path, site string) {
	h.Handle("/"+path, http.StripPrefix("/"+path, http.FileServer(http.Dir(site))))
}

// OnDisk returns the address of a site that is opened as files.
func OnDisk(site string) string { return testenv.FileURL(site) + "/" }
