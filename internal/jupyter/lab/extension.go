package lab

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/assets/bundle"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/jupyter/kernel"
	"example.com/knightbook/internal/live"
	"example.com/knightbook/internal/playground"
)

var (
	//go:embed browser/*.js
	scripts embed.FS
	//go:embed browser/lab.css
	styles string
)

// sources holds our modules and those of live pages, as they lie under internal.
type sources struct{}

func (sources) Open(name string) (fs.File, error) {
	if name, ok := strings.CutPrefix(name, "live/"); ok {
		return live.Modules().Open(name)
	}
	return scripts.Open(strings.TrimPrefix(name, "jupyter/lab/"))
}

// An extension is the folder of our JupyterLab extension, which Jupyter serves.
// It draws figures, captions and the controls of inputs, opens Markdown notebooks
// as notebooks, and holds the playground.
type extension string

func extensionIn(session string) extension {
	return extension(filepath.Join(session, "labextensions", "knightbook"))
}

// write writes the extension.
func (e extension) write(hasPlayground bool) error {
	settings := map[string]string{"playground": ""}
	if hasPlayground {
		settings["playground"] = playground.Name
		if err := e.notice("The playground is being compiled. The first time, that may take a minute.", true); err != nil {
			return err
		}
	}
	css, err := bundle.Styles(live.ControlStyles + styles)
	if err != nil {
		return err
	}
	settings["styles"] = css
	encoded, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	code, err := bundle.Script(sources{}, "jupyter/lab/browser/main.js", bundle.Options{Global: "exported"})
	if err != nil {
		return err
	}
	script := fmt.Sprintf("%s\n(() => {\n%s\nexported.register(%s);\n})();\n", kernel.FigureScript(), code, encoded)
	// Jupyter would let a browser keep for ever what lies in a folder named static.
	if err := e.file("extension.js", []byte(script)); err != nil {
		return err
	}
	return writeJSON(filepath.Join(string(e), "package.json"), map[string]any{
		"name": "knightbook", "version": "1.0.0", "description": "Figures, inputs, Markdown notebooks and the playground",
		"jupyterlab": map[string]any{"extension": true, "_build": map[string]string{"load": "extension.js", "extension": "./extension"}},
	})
}

func (e extension) file(name string, data []byte) error {
	return writeFile(filepath.Join(string(e), name), 0o644, func(w io.Writer) error { _, err := w.Write(data); return err })
}

// notice puts a line of text in the playground's place.
func (e extension) notice(text string, reload bool) error {
	page := `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>Playground</title>` +
		`<p style="margin:3em;font-family:system-ui;white-space:pre-wrap">` + html.EscapeString(text) + "</p>"
	if reload {
		page += "<script>setTimeout(() => location.reload(), 1000)</script>"
	}
	return e.file(playground.Name, []byte(page))
}

// startPlayground builds the playground in the background, while JupyterLab starts. If that fails,
// it writes a page that says why. It returns a function that cancels the build.
func (e extension) startPlayground(ctx context.Context, build func(context.Context) ([]byte, error)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		page, err := build(ctx)
		if err == nil {
			err = e.file(playground.Name, page)
		}
		if err != nil {
			_ = e.notice("The playground could not be built: "+err.Error(), false) // there is nowhere else to say it
		}
	}()
	return func() { cancel(); <-done }
}

// needsPlayground reports whether a notebook links to a playground that its folder lacks.
func needsPlayground(dir string, notebooks []string) bool {
	return !disk.Exists(filepath.Join(dir, playground.Name)) && slices.ContainsFunc(notebooks, func(path string) bool {
		data, _ := os.ReadFile(path)
		return bytes.Contains(data, []byte("]("+playground.Name))
	})
}
