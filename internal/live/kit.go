package live

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/knightbook/internal/cache"
	"example.com/knightbook/internal/live/gowasm"
	"example.com/knightbook/internal/toolchain"
)

// kitFormat changes when a page of one version could not use the files of another. See FORMAT in browser/kit.js.
const kitFormat = 4

// compiled keeps what is built for the browser. A compiler takes about 35 MB.
var compiled = cache.Cache{Name: "live", MaxSize: 300 << 20}

// KitJobs is the number of jobs that [Kit.Build] reports.
const KitJobs = 3

// A Kit is what lies beside a site's pages so that their cells can be edited:
// the editor, Go's compiler and linker, and the packages that cells may import, with their outlines.
type Kit struct {
	Pages  []*Page // at least one
	Module string  // the folder of this version's own source, which has cellwasm

	// Done hears that a job has ended. Several goroutines may call it at once.
	Done func(job string, took time.Duration)
}

// Key is the same for two kits whose files would be, as long as no Go package has changed.
func (k Kit) Key() string {
	h := sha256.New()
	for _, p := range k.Pages {
		fmt.Fprintf(h, "%q %q %q %t", p.Name, p.Run.Dir, p.Run.Root, showsFigure(p.Notebook))
		for _, c := range p.cells {
			fmt.Fprintf(h, " %q", c.Source)
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// Build returns the kit's files by name. What is slow to make is kept in the user's cache.
func (k Kit) Build(ctx context.Context) (map[string][]byte, error) {
	var scripts, tools, packages map[string][]byte
	var suffixOf map[string]string
	group, ctx := errgroup.WithContext(ctx)
	job := func(name string, work func() error) {
		group.Go(func() error {
			start := time.Now()
			err := work()
			if err == nil {
				k.Done(name, time.Since(start))
			}
			return err
		})
	}
	job("editor", func() (err error) { scripts, err = k.buildScripts(ctx); return err })
	job("compiler", func() (err error) { tools, err = k.buildTools(ctx); return err })
	job("packages", func() (err error) { packages, suffixOf, err = k.buildPackages(ctx); return err })
	if err := group.Wait(); err != nil {
		return nil, err
	}

	files, parts := map[string][]byte{}, map[string]any{}
	for _, some := range []map[string][]byte{scripts, tools, packages} {
		for name, data := range some {
			file := "knightbook-" + name + ".js"
			files[file], parts[name] = data, map[string]any{"file": fmt.Sprintf("%s?%08x", file, crc32.ChecksumIEEE(data)), "size": len(data)}
		}
	}
	contents, err := json.Marshal(map[string]any{"format": kitFormat, "parts": parts, "suffixes": suffixOf})
	files["knightbook-live.js"] = deliver("contents", contents)
	return files, err
}

// deliver returns a script that hands JSON to the page.
func deliver(name string, content []byte) []byte {
	return fmt.Appendf(nil, "knightbookPart(%q, %s);\n", name, content)
}

func (k Kit) buildScripts(ctx context.Context) (map[string][]byte, error) {
	makers := map[string]func(context.Context) (part, error){"editor": editorPart, "prose": prosePart}
	// A page with a figure carries the script that draws them.
	if slices.ContainsFunc(k.Pages, func(p *Page) bool { return !showsFigure(p.Notebook) }) {
		makers["figures"] = figuresPart
	}
	scripts := map[string][]byte{}
	for name, makePart := range makers {
		made, err := makePart(ctx)
		if err != nil {
			return nil, err
		}
		scripts[name] = slices.Concat([]byte(made.credited()), deliver(name, []byte("true")))
	}
	return scripts, nil
}

func (k Kit) buildTools(ctx context.Context) (map[string][]byte, error) {
	root := k.Pages[0].Run.Root
	// The tools must be those of the Go that compiles the packages, down to its experiments.
	installed, err := toolchain.ForBrowser(root).Settings(ctx, "GOVERSION", "GOROOT", "GOEXPERIMENT")
	if err != nil {
		return nil, err
	}
	tools := map[string][]byte{}
	for _, tool := range []struct{ name, dir, pkg, version string }{
		{"compile", root, "cmd/compile", ""},
		{"link", root, "cmd/link", ""},
		{"cellwasm", k.Module, "./internal/live/cellwasm/wasm", k.Module}, // the folder is named after its content
	} {
		tools[tool.name], err = compiled.GetOrMake(cache.KeyOf(kitFormat, tool.name, installed, tool.version), func() ([]byte, error) {
			wasm, err := toolchain.ForBrowser(tool.dir).BuildPackage(ctx, tool.pkg)
			return deliver(tool.name, []byte(`"`+gowasm.Pack(wasm)+`"`)), err
		})
		if err != nil {
			return nil, err
		}
	}
	return tools, nil
}

// buildPackages makes two parts for the pages of each module, of which there is nearly always one.
func (k Kit) buildPackages(ctx context.Context) (parts map[string][]byte, suffixOf map[string]string, err error) {
	var modules [][]*Page
	for _, p := range k.Pages {
		i := slices.IndexFunc(modules, func(pages []*Page) bool { return pages[0].Module == p.Module && pages[0].Run.Root == p.Run.Root })
		if i < 0 {
			i, modules = len(modules), append(modules, nil)
		}
		modules[i] = append(modules[i], p)
	}
	parts, suffixOf = map[string][]byte{}, map[string]string{}
	for i, pages := range modules {
		suffix := ""
		if i > 0 {
			suffix = fmt.Sprint("-", i+1)
		}
		contents, err := k.packPackages(ctx, pages)
		if err != nil {
			return nil, nil, err
		}
		for name, content := range contents {
			parts[name+suffix] = deliver(name+suffix, content)
		}
		for _, p := range pages {
			suffixOf[p.Name] = suffix
		}
	}
	return parts, suffixOf, nil
}
