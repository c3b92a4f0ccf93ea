package assets

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func serve(t *testing.T, handler http.HandlerFunc) (host string) {
	pauses := retryPauses
	retryPauses = make([]time.Duration, len(pauses))
	t.Cleanup(func() { retryPauses = pauses })
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return strings.TrimPrefix(s.URL, "http://")
}

func TestErrorsHoldNoPassword(t *testing.T) {
	emptyCache(t)
	answering := func(status int) string {
		return serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
	}
	hangingUp := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for mirror, want := range map[string]string{
		"http://ann:s3cret@" + answering(404):   "holds no whole copy",
		"http://s3cret@" + answering(503):       "503 Service Unavailable",
		"HTTP://ann:s3cret@" + answering(401):   "wants other credentials",
		"http://ann:s3cret@" + hangingUp:        "EOF",
		"http://ann:s3cret/x@" + answering(404): "write / as %2F",
		"ann:s3cret@" + answering(404):          "must begin with http://",
		"ftp://ann:s3cret@" + answering(404):    "is not an http or https URL",
	} {
		err := Sources{Mirror: mirror}.Ensure(t.Context(), lib)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: want %q and no password in: %v", mirror, want, err)
		}
		if strings.Contains(want, "credentials") && strings.Contains(err.Error(), "no network") {
			t.Errorf("a refusal is taken for a missing network: %v", err)
		}
	}
}

func TestBusyServerIsAskedAgain(t *testing.T) {
	emptyCache(t)
	var requests atomic.Int32
	files := http.FileServerFS(unpacked("lib@1.0.0", script))
	host := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if name, password, _ := r.BasicAuth(); name != "ann" || password != "a/b" {
			w.WriteHeader(http.StatusUnauthorized)
		} else if requests.Add(1)%3 != 0 {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else {
			files.ServeHTTP(w, r)
		}
	})
	mustFill(t, Sources{Mirror: "http://ann:a%2Fb@" + host})
}

// Real npm, with a registry that only the project's .npmrc names.
func TestProjectsNPMSettings(t *testing.T) {
	npm, err := exec.LookPath("npm")
	if testing.Short() || err != nil {
		t.Skip("needs npm, and is slow: install Node.js")
	}
	var requests atomic.Int32
	host := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer right":
			w.WriteHeader(http.StatusUnauthorized)
		case requests.Add(1) == 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == "/lib":
			fmt.Fprintf(w, `{"name":"lib","versions":{"1.0.0":{"name":"lib","version":"1.0.0","dist":{"tarball":"http://%s/lib.tgz"}}}}`, r.Host)
		default:
			_, _ = w.Write(archive())
		}
	})
	for _, variable := range os.Environ() { // which would outrank the file
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(strings.ToLower(name), "npm_config_") {
			t.Setenv(name, "")
		}
	}
	project := t.TempDir()
	t.Chdir(project)
	configure := func(token string) {
		emptyCache(t)
		settings := fmt.Sprintf("registry=http://%s/\n//%[1]s/:_authToken=%s\npack-destination=elsewhere\ndry-run=true\n"+
			"update-notifier=false\nnoproxy=127.0.0.1\ncache=%s\n", host, token, t.TempDir())
		for name, text := range map[string]string{".npmrc": settings, "package.json": "{}"} {
			if err := os.WriteFile(filepath.Join(project, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	configure("right")
	mustFill(t, Sources{NPM: npm})
	if left, _ := os.ReadDir(project); len(left) != 2 {
		t.Errorf("the project holds %v", left)
	}
	configure("wrong")
	if err := (Sources{NPM: npm}).Ensure(t.Context(), lib); err == nil || !strings.Contains(err.Error(), "wants other credentials") {
		t.Errorf("with a wrong token: %v", err)
	}
}
