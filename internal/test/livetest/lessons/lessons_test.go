package lessons

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/knightbook/internal/format/notebook"
	"example.com/knightbook/internal/publish/compare"
	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

var everywhere = flag.Bool("everywhere", false, "run every lesson both from disk and from a server, instead of from each in turn")

// course returns the site of the built-in lessons, which is live by default, and their names.
func course(t *testing.T) (site string, lessons []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(testenv.Root(t), "notebooks", "*.ipynb"))
	if testenv.Must(t, err); len(paths) == 0 {
		t.Fatal("there is no course")
	}
	for _, path := range paths {
		lessons = append(lessons, strings.TrimSuffix(filepath.Base(path), notebook.Ext))
	}
	return testenv.CourseSite(t), lessons
}

// runEveryCell presses Run on each cell in turn. It gives the cells whose text
// in the page is not what was published, and last the downloaded notebook.
const runEveryCell = `(async () => {
	const until = async (holds) => { while (!holds()) await new Promise((wake) => setTimeout(wake, 20)); };
	const press = (within, name) => [...within.querySelectorAll("button")].find((b) => b.textContent === name).click();
	const shown = (cell) => [...cell.querySelectorAll(".outputs :is(pre, td, th, caption, figcaption, annotation), .outputs > .prose > p")]
		.map((e) => e.textContent.replace(/\s+/g, " ").trim()).join("\n");
	const faults = [];
	for (const cell of document.querySelectorAll(".cell:has(.live-run)")) {
		const published = shown(cell);
		press(cell, "Run");
		await until(() => cell.dataset.state !== "running");
		const notice = cell.querySelector(".live-notice").textContent;
		if (cell.dataset.state !== "ran" || shown(cell) !== published || cell.querySelector("knight-figure[data-state=failed]")) {
			faults.push("cell " + cell.dataset.cell + " is " + cell.dataset.state + ": " + notice + "\n" + shown(cell) + "\nwant\n" + published);
		}
	}
	let saved;
	URL.createObjectURL = (blob) => (saved = blob, "data:,");
	HTMLAnchorElement.prototype.click = () => {};
	press(document, "Download your notebook");
	await until(() => saved);
	return [...faults, await saved.text()].join("\0");
})()`

// checkLesson compares what runEveryCell gave with what report did.
func checkLesson(t *testing.T, site, lesson, result string) {
	t.Helper()
	parts := strings.Split(result, "\x00")
	for _, fault := range parts[:len(parts)-1] {
		t.Error(fault)
	}
	ran, err := notebook.Parse(lesson+notebook.Ext, []byte(parts[len(parts)-1]))
	testenv.Must(t, err)
	for _, difference := range compare.Outputs(testenv.ReadNotebook(t, filepath.Join(site, lesson+notebook.Ext)), ran) {
		t.Errorf("the page differs from report: %v", difference)
	}
	cells, exercises := 0, 0
	for i, c := range ran.Cells {
		if c.Type != notebook.Code || c.HasTag("remove-cell") || c.HasTag("remove-input") {
			continue
		}
		if cells++; c.Metadata["knightbook"] == nil {
			t.Errorf("cell %d did not run in the page", i+1)
		}
		var stdout string
		for _, o := range c.Outputs {
			stdout += o.Text
		}
		if c.HasTag("exercise") {
			exercises++
			testenv.Contains(t, fmt.Sprint("the starter in cell ", i+1), stdout, "Not yet")
		} else if c.HasTag("solution") && strings.Contains(c.Source, "exercise.") {
			testenv.Contains(t, fmt.Sprint("the solution in cell ", i+1), stdout, "Correct.")
		}
	}
	if t.Logf("%d cells ran, %d of them exercises", cells, exercises); exercises == 0 {
		t.Error("the lesson has no exercise")
	}
}

func TestLessons(t *testing.T) {
	testenv.Chromium(t)
	site, lessons := course(t)
	if n := testenv.Size(t, filepath.Join(site, "knightbook-*")); n > 35e6 {
		t.Errorf("the compiler has %d bytes, over 35 MB", n)
	}
	for i, lesson := range lessons {
		if n := testenv.Size(t, filepath.Join(site, lesson+".html")); n > 6e6 {
			t.Errorf("%s has %d bytes, over 6 MB", lesson, n)
		}
		for j, from := range []string{"disk", "server"} {
			if i%2 != j && !*everywhere {
				continue
			}
			t.Run(lesson+"/"+from, func(t *testing.T) {
				base := livetest.OnDisk(site)
				if from == "server" {
					base = livetest.Serve(t, site)
				}
				r := livetest.NewReader(t, base)
				r.Timeout = time.Hour
				r.Visit(lesson + ".html")
				checkLesson(t, site, lesson, testenv.Eval[string](r.Page, runEveryCell))
				for _, violation := range r.Axe() {
					t.Error(violation)
				}
				r.CheckClean()
			})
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
