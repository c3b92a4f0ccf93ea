package preview

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"mime"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/knightbook/internal/site"
)

var (
	//go:embed reload.js
	reloadScript []byte
	//go:embed notice.css
	noticeStyle []byte
	//go:embed waiting.html
	waitingPage []byte
)

// A state is the site at one moment. It is replaced, never changed.
type state struct {
	files    site.Files // of the last good build; nil before the first
	err      error      // of the last build
	warnings []string   // of the last build
	busy     bool
	expired  chan struct{} // closed when the next state takes over
}

type server struct {
	home  string // the page that "/" leads to, or ""
	mu    sync.Mutex
	state state
}

func newServer(home string) *server {
	return &server{home: home, state: state{expired: make(chan struct{})}}
}

func (s *server) current() state {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

func (s *server) update(change func(*state)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.state)
	close(s.state.expired)
	s.state.expired = make(chan struct{})
}

func (s *server) begin() { s.update(func(st *state) { st.busy = true }) }

func (s *server) finish(files site.Files, warnings []string, err error) {
	s.update(func(st *state) {
		st.busy, st.warnings, st.err = false, warnings, err
		if err == nil {
			st.files = files
		}
	})
}

// ServeHTTP serves the site's files. A page's address with "?events" is the
// stream that tells that page when to reload.
func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !isLoopbackName(r.Host) { // a web page may point a name of its own at this machine
		http.Error(w, "The preview answers only to localhost and 127.0.0.1.", http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "The preview is read-only.", http.StatusMethodNotAllowed)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")

	name := strings.TrimPrefix(r.URL.Path, "/")
	st := s.current()
	if name == "" && s.home != "" && (st.files == nil || st.files[s.home] != nil) {
		http.Redirect(w, r, (&url.URL{Path: "/" + s.home}).String(), http.StatusFound)
		return
	}
	name = cmp.Or(name, "index.html")
	// A browser gets a page that waits for the first build. Any other client waits here.
	for st.files == nil && st.err == nil && r.Header.Get("Sec-Fetch-Mode") == "" {
		select {
		case <-st.expired:
			st = s.current()
		case <-r.Context().Done():
			return
		}
	}
	data, found := st.files[name]
	isPage := path.Ext(name) == ".html" && !strings.Contains(name, "/")
	switch {
	case isPage && r.URL.Query().Has("events"):
		s.serveEvents(w, r, name)
	case isPage && (found || st.files == nil):
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(st.page(name))
	case found:
		w.Header().Set("Content-Type", contentType(name))
		_, _ = w.Write(data)
	case name == "favicon.ico":
		w.WriteHeader(http.StatusNoContent)
	default:
		http.NotFound(w, r)
	}
}

func contentType(name string) string {
	if path.Ext(name) == ".ipynb" {
		return "application/x-ipynb+json"
	}
	return cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream")
}

func isLoopbackName(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.EqualFold(host, "localhost") || host == "127.0.0.1"
}

// version changes when the page must be loaded again.
func (st state) version(name string) string {
	h := sha256.New()
	fmt.Fprintf(h, "%v %q\n", st.err, st.warnings)
	h.Write(st.files[name])
	return fmt.Sprintf("%.8x", h.Sum(nil))
}

// page returns a page with the reloading script, and the last build's warnings and error.
func (st state) page(name string) []byte {
	page, found := st.files[name]
	if !found {
		page = waitingPage
	}
	added := fmt.Appendf(nil, `<style>%s</style><aside id="preview-notices" aria-label="Preview">%s`, noticeStyle, warningList(st.warnings))
	if st.err != nil {
		added = fmt.Appendf(added, `<div id="preview-error" role="alert" tabindex="0"><strong>The build failed.</strong> Save again to retry.<pre>%s</pre></div>`,
			html.EscapeString(st.err.Error()))
	}
	added = fmt.Appendf(added, `<div id="preview-status" role="status"></div></aside><script data-version="%s">%s</script>`, st.version(name), reloadScript)
	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 {
		end = len(page)
	}
	return slices.Concat(page[:end], added, page[end:])
}

// warningList returns the warnings as a list that can be folded away, or "" if there are none.
func warningList(warnings []string) string {
	if len(warnings) == 0 {
		return ""
	}
	title := "1 warning"
	if len(warnings) > 1 {
		title = fmt.Sprint(len(warnings), " warnings")
	}
	var items strings.Builder
	for _, warning := range warnings {
		items.WriteString("<li>" + html.EscapeString(warning) + "</li>")
	}
	return fmt.Sprintf(`<details id="preview-warnings" open><summary>%s</summary><ul tabindex="0">%s</ul></details>`, title, &items)
}

func (s *server) serveEvents(w http.ResponseWriter, r *http.Request, name string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		st := s.current()
		_, found := st.files[name]
		event, _ := json.Marshal(map[string]any{"version": st.version(name), "busy": st.busy, "gone": st.files != nil && !found})
		fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", event)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-st.expired:
		case <-r.Context().Done():
			return
		}
	}
}
