package live

import (
	"context"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"sync"
	"testing/fstest"

	"golang.org/x/sync/errgroup"

	"example.com/knightbook/internal/assets"
	"example.com/knightbook/internal/assets/bundle"
	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/live/gowasm"
	"example.com/knightbook/knightlib/plot"
)

var (
	//go:embed browser/*.js
	browser embed.FS
	//go:embed browser/live.css
	nestedStyles string
	//go:embed browser/answer.css
	answerStyles string
	//go:embed browser/editor.css
	editorStyles string
)

// ControlStyles is the nested style sheet of the inputs' controls.
//
//go:embed browser/controls.css
var ControlStyles string

// Modules returns the page's JavaScript modules, in a folder named browser. JupyterLab's
// extension takes the controls from them.
func Modules() fs.FS { return browser }

// A part is a script, with the licences of what it holds.
type part struct {
	script  string
	notices []assets.Notice
}

// credited returns the script, and then one that names its libraries in the page's footer.
func (p part) credited() string {
	if p.notices == nil {
		return p.script
	}
	notices, _ := json.Marshal(p.notices) // they are only strings
	return p.script + "\n;for (const {Library, Text} of " + string(notices) + `) {
const make = (tag, textContent) => Object.assign(document.createElement(tag), {textContent});
const details = make("details", "");
details.append(make("summary", "Includes " + Library + ": licence"), make("pre", Text));
document.querySelector("footer.foot")?.append(details);
}
`
}

var (
	styles = sync.OnceValues(func() (string, error) {
		return bundle.Styles(ControlStyles + nestedStyles + answerStyles + editorStyles)
	})
	pageScript  = sync.OnceValues(func() (string, error) { return bundle.Script(browser, "browser/main.js", bundle.Options{}) })
	indexScript = sync.OnceValues(func() (string, error) { return bundle.Script(browser, "browser/index.js", bundle.Options{}) })
)

// runtimes holds each result of runtimePart, by folder.
var runtimes sync.Map

// runtimePart runs the programs of the Go that builds the module in root.
func runtimePart(ctx context.Context, root string) (part, error) {
	if made, ok := runtimes.Load(root); ok {
		return made.(part), nil
	}
	installed, err := gowasm.Find(ctx, root)
	if err != nil {
		return part{}, err
	}
	script, err := installed.Script()
	if err != nil {
		return part{}, err
	}
	made := part{script, []assets.Notice{{Library: "the Go runtime and standard library", Text: installed.Licence()}}}
	runtimes.Store(root, made)
	return made, nil
}

func pagePart(context.Context) (part, error) {
	script, err := pageScript()
	return part{script: script}, err
}

func editorPart(ctx context.Context) (part, error) {
	script, err := bundleWith(ctx, "editor.js", "knightbookEditor", pin.CodeMirror...)
	if err != nil {
		return part{}, err
	}
	licence, err := assets.NoticeOf("CodeMirror 6", pin.CodeMirror...)
	return part{script, []assets.Notice{licence}}, err
}

func figuresPart(ctx context.Context) (part, error) {
	echarts, licence, err := assets.ECharts(ctx)
	return part{plot.Script(echarts), []assets.Notice{licence}}, err
}

// prosePart is Marked and KaTeX, with all of KaTeX's fonts.
func prosePart(ctx context.Context) (part, error) {
	script, err := bundleWith(ctx, "prose.js", "knightbookProse", pin.Marked, pin.KaTeX)
	if err != nil {
		return part{}, err
	}
	css, err := formulaStyles()
	if err != nil {
		return part{}, err
	}
	licence, err := assets.NoticeOf("Marked "+pin.Marked.Version+" and KaTeX "+pin.KaTeX.Version, pin.Marked, pin.KaTeX)
	// First in the head, so that the page's own rules for formulas still win.
	script += fmt.Sprintf(`document.head.prepend(Object.assign(document.createElement("style"), {textContent: %+q}));`, css)
	return part{script, []assets.Notice{licence}}, err
}

var fontSource = regexp.MustCompile(`src:url\((fonts/[^)]*\.woff2)\)[^;}]*`)

func formulaStyles() (string, error) {
	sheet, err := pin.KaTeX.Read("dist/katex.min.css")
	css := fontSource.ReplaceAllStringFunc(string(sheet), func(source string) string {
		font, readErr := pin.KaTeX.Read("dist/" + fontSource.FindStringSubmatch(source)[1])
		if readErr != nil {
			err = readErr
		}
		return "src:url(data:font/woff2;base64," + base64.StdEncoding.EncodeToString(font) + ")"
	})
	return css, err
}

// bundleWith bundles one of our modules with the libraries that it imports by name.
func bundleWith(ctx context.Context, entry, global string, libs ...pin.Library) (string, error) {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for _, lib := range libs {
		group.Go(func() error { return assets.Ensure(groupCtx, lib) })
	}
	if err := group.Wait(); err != nil {
		return "", err
	}

	files := fstest.MapFS{}
	for _, lib := range libs {
		script, err := lib.Cached()
		if err != nil {
			return "", err
		}
		files["lib/"+lib.Name] = &fstest.MapFile{Data: script}
	}
	modules, _ := browser.ReadDir("browser") // it is embedded
	for _, module := range modules {
		name := module.Name()
		script, err := browser.ReadFile("browser/" + name)
		if err != nil {
			return "", err
		}
		files[name] = &fstest.MapFile{Data: script}
	}
	resolve := func(name string) (string, bool) { return "lib/" + name, files["lib/"+name] != nil }
	return bundle.Script(files, entry, bundle.Options{Global: global, Resolve: resolve})
}
