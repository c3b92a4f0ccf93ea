package lessons

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/knightbook/internal/test/testenv"
)

func TestEveryPartIsRun(t *testing.T) {
	for part := 1; part <= parts; part++ {
		path := filepath.Join(fmt.Sprint("part", part), "lessons_test.go")
		testenv.Contains(t, path, testenv.ReadFile(t, path), fmt.Sprintf("lessons.RunPart(t, %d)", part))
	}
}

func TestLessonsAreSmall(t *testing.T) {
	site, lessons := course(t)
	if n := testenv.Size(t, filepath.Join(site, "knightbook-*")); n > 35e6 {
		t.Errorf("the compiler has %d bytes, over 35 MB", n)
	}
	for _, lesson := range lessons {
		if n := testenv.Size(t, filepath.Join(site, lesson+".html")); n > 6e6 {
			t.Errorf("%s has %d bytes, over 6 MB", lesson, n)
		}
	}
}

// TestLessonInFirefox has no driver: a script at the end of the page runs it, and posts the result.
func TestLessonInFirefox(t *testing.T) {
	firefox := testenv.Firefox(t)
	site, lessons := course(t)
	results := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		results <- string(body)
	}))
	defer server.Close()

	copied := t.TempDir()
	testenv.Must(t, os.CopyFS(copied, os.DirFS(site)))
	page := filepath.Join(copied, "firefox.html")
	testenv.WriteFile(t, page, testenv.ReadFile(t, filepath.Join(site, lessons[0]+".html"))+fmt.Sprintf(
		`<script>%s.catch((error) => error + "\0").then((body) => fetch(%q, {method: "POST", mode: "no-cors", body}))</script>`, runEveryCell, server.URL))
	profile := t.TempDir()
	testenv.WriteFile(t, filepath.Join(profile, "user.js"), `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
`)
	cmd := exec.CommandContext(t.Context(), firefox, "--headless", "--no-remote", "--profile", profile, testenv.FileURL(page))
	cmd.Env = append(os.Environ(), "HOME="+t.TempDir())
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 10*time.Second
	testenv.Must(t, cmd.Start())
	ended := make(chan struct{})
	go func() { defer close(ended); _ = cmd.Wait() }()
	t.Cleanup(func() { <-ended })
	select {
	case result := <-results:
		checkLesson(t, site, lessons[0], result)
	case <-ended:
		t.Fatal("Firefox ended:", cmd.ProcessState)
	case <-time.After(30 * time.Minute):
		t.Fatal("Firefox did not finish the lesson")
	}
}
