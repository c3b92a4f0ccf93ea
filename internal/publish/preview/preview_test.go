package preview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/knightbook/internal/site"
	"example.com/knightbook/internal/test/testenv"
)

// A bench is a running preview whose build makes a page of a file's content.
// Content that starts with "!" is an error, and "hang" never finishes.
type bench struct {
	*testing.T
	url, file string
}

func newBench(t *testing.T, content string, watchFolder bool) bench {
	t.Helper()
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	if ip := listener.Addr().(*net.TCPAddr).IP; !ip.IsLoopback() {
		t.Fatalf("listening on %v", ip)
	}
	dir := t.TempDir()
	b := bench{t, "http://" + listener.Addr().String(), filepath.Join(dir, "n.ipynb")}
	b.save(content)
	build := func(ctx context.Context, _ bool) (site.Files, error) {
		paths, _ := filepath.Glob(filepath.Join(dir, "*", "*.ipynb"))
		var text string
		for _, path := range append(paths, b.file) {
			data, _ := os.ReadFile(path)
			text += string(data)
		}
		if message, failed := strings.CutPrefix(text, "!"); failed {
			return nil, errors.New(message)
		}
		if text == "hang" {
			<-ctx.Done()
		}
		page := []byte("<!doctype html><title>n</title><body><main>" + text + "</main></body>")
		return site.Files{"index.html": page, "a #é.html": page, "n.ipynb": []byte("{}")}, nil
	}
	watched := b.file
	if watchFolder {
		watched = dir
	}
	done := make(chan error)
	none := func() (_, _ []string) { return nil, nil }
	go func() {
		done <- Serve(t.Context(), listener, Site{Paths: []string{watched}, Build: build, Warnings: func() []string { return nil }, Mentioned: none})
	}()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return b
}

func (b bench) save(content string) { testenv.Must(b, os.WriteFile(b.file, []byte(content), 0o644)) }

func (b bench) saveByRename(content string) {
	testenv.Must(b, os.WriteFile(b.file+".tmp", []byte(content), 0o644))
	testenv.Must(b, os.Rename(b.file+".tmp", b.file))
}

func (b bench) request(method, path, host string) (status int, body string) {
	b.Helper()
	req, err := http.NewRequest(method, b.url+path, nil)
	testenv.Must(b, err)
	req.Host = host
	resp, err := http.DefaultClient.Do(req)
	testenv.Must(b, err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	testenv.Must(b, err)
	return resp.StatusCode, string(data)
}

// await returns the front page once it holds the text.
func (b bench) await(text string) (page string) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, page = b.request(http.MethodGet, "/", ""); strings.Contains(page, text) {
			return page
		}
	}
	b.Fatalf("the page never showed %q", text)
	return ""
}

func TestEveryWayOfSaving(t *testing.T) {
	for _, watchFolder := range []bool{false, true} {
		b := newBench(t, "first", watchFolder)
		if _, page := b.request(http.MethodGet, "/", ""); !strings.Contains(page, "<main>first") {
			t.Error("the first request did not wait for the build")
		}
		b.save("in place")
		b.await("in place")
		for i := range 2 { // a watch on the file itself would see only the first
			b.saveByRename(fmt.Sprint("renamed ", i))
			b.await(fmt.Sprint("renamed ", i))
		}
		testenv.Must(b, os.Rename(b.file, b.file+"~"))
		b.save("after a backup")
		b.await("after a backup")
	}
}

func TestNewSubfolder(t *testing.T) {
	b := newBench(t, "first", true)
	b.await("first")
	sub := filepath.Join(filepath.Dir(b.file), "sub")
	testenv.Must(b, os.Mkdir(sub, 0o755))
	for _, text := range []string{"second", "third"} {
		testenv.Must(b, os.WriteFile(filepath.Join(sub, "m.ipynb"), []byte(text), 0o644))
		b.await(text)
	}
}

func TestServesNothingButTheSite(t *testing.T) {
	b := newBench(t, "ready", false)
	b.await("ready")
	testenv.Must(b, os.WriteFile(filepath.Join(filepath.Dir(b.file), "notes.txt"), nil, 0o644))
	for _, c := range []struct {
		method, path, host string
		want               int
	}{
		{"GET", "/a%20%23%C3%A9.html", "localhost:1234", 200},
		{"GET", "/n.ipynb", "LOCALHOST", 200},
		{"GET", "/notes.txt", "", 404},
		{"GET", "/preview.go", "", 404},
		{"GET", "/../preview/preview.go", "", 404},
		{"GET", "/other.html", "", 404},
		{"POST", "/", "", 405},
		{"GET", "/", "example.test", 403},
		{"GET", "/?events", "localhost.example.test:80", 403},
	} {
		if got, _ := b.request(c.method, c.path, c.host); got != c.want {
			t.Errorf("%s %s, Host %q: status %d, want %d", c.method, c.path, c.host, got, c.want)
		}
	}
}

func TestBrowser(t *testing.T) {
	p := testenv.NewPage(t)
	paragraphs := func(word string, n int) (html string) {
		for i := range n {
			html += fmt.Sprintf("<p id=%s%d>%[1]s %d</p>", word, i, i)
		}
		return html
	}
	body := "<details><summary>fold</summary>inside</details>" + paragraphs("old", 200)
	const errorBox = `document.getElementById("preview-error")`

	b := newBench(t, "hang", false)
	p.Open(b.url + "/a%20%23%C3%A9.html")
	p.Wait(`document.body.innerText.includes("as soon as the notebooks have run")`)
	b.save("!cell 2: <b>undefined</b>")
	p.Wait(errorBox + `.textContent.includes("cell 2: <b>undefined</b>")`)
	b.save(body)
	p.Wait("window.old100 && !" + errorBox)

	p.Click("summary")
	p.Run("old100.scrollIntoView(); scrollBy(0, -7)")
	wantSamePlace := func(after string) {
		t.Helper()
		p.Wait(`document.readyState === "complete" && history.scrollRestoration === "auto"`)
		if top := testenv.Eval[float64](p, "old100.getBoundingClientRect().top"); math.Abs(top-7) > 1 {
			t.Errorf("after %s the reader's paragraph is at %v, not 7", after, top)
		}
		if !testenv.Eval[bool](p, `document.querySelector("details").open`) {
			t.Errorf("after %s the fold is closed", after)
		}
	}
	b.saveByRename(paragraphs("added", 30) + body)
	p.Wait("window.added0")
	wantSamePlace("adding text above")
	b.save("!broken")
	p.Wait(errorBox)
	wantSamePlace("an error")
	b.save(body)
	p.Wait("!window.added0 && !" + errorBox)
	wantSamePlace("mending it")

	b.save("hang")
	p.Wait(`document.getElementById("preview-status").textContent === "Running…"`)
	p.CheckClean()
}
