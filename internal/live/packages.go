package live

import (
	"bytes"
	"context"
	_ "embed" // for pageCheck
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"example.com/knightbook/internal/cache"
	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/live/cellwasm"
	"example.com/knightbook/internal/live/gowasm"
	"example.com/knightbook/internal/run"
)

const modulePath = "example.com/knightbook"

// common are the standard packages that every page offers.
var common = strings.Fields(`
	bufio bytes cmp container/heap container/list container/ring context
	encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json errors flag fmt
	hash/fnv hash/maphash io iter log maps math math/big math/bits math/cmplx math/rand math/rand/v2
	os reflect regexp runtime slices sort strconv strings sync sync/atomic text/tabwriter time unicode unicode/utf8`)

// onRequest are the packages that every cell may name, but that a site has only if
// one of its cells does. They would add megabytes to it, and modules to download.
var onRequest = []string{modulePath + "/knightlib/dataset", "gonum.org/v1/gonum/stat", "gonum.org/v1/gonum/stat/distuv"}

// pageCheck wraps the function check of package exercise, through which every check goes.
//
//go:embed check.go.txt
var pageCheck []byte

// An archive is a package, compiled for the browser.
type archive struct {
	Path string
	File string // in Go's cache, and named after its content
}

// listArchives compiles packages and all that they import. It leaves out those that do not compile.
func listArchives(ctx context.Context, native *run.Session, paths []string, flags ...string) (archives []archive, err error) {
	packages, err := browserToolchain(native).Compile(ctx, paths, flags...)
	for _, p := range packages {
		if p.Export != "" {
			archives = append(archives, archive{p.ImportPath, p.Export})
		}
	}
	slices.SortFunc(archives, func(a, b archive) int { return strings.Compare(a.Path, b.Path) })
	return archives, err
}

// packPackages returns, as JSON, the "packages" that pages may import and their
// "outlines". All of the pages' cells build in the same place.
func (k Kit) packPackages(ctx context.Context, pages []*Page) (contents map[string][]byte, err error) {
	native, err := newSession(ctx, pages...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, native.Close()) }()

	catalog := cellwasm.Catalog{Index: native.Index(), Available: []string{"unsafe"}}
	// Any other package of the module may hold a teacher's answers.
	paths := append(slices.Clone(common), modulePath+"/notebooks/exercise", modulePath+"/notebooks/verify")
	for _, p := range catalog.Index {
		if cell.Within(p.Path, modulePath+"/knightlib") && offered(p.Path) && !slices.Contains(onRequest, p.Path) {
			paths = append(paths, p.Path)
		}
	}
	for _, p := range pages {
		paths = append(paths, p.importPaths(catalog.Index)...)
	}
	overlay, _, err := native.ReplaceCheck("knightbook_page.go", pageCheck) // a library may have no checks
	if err != nil {
		return nil, err
	}
	archives, err := listArchives(ctx, native, paths, "-overlay", overlay)
	if err != nil {
		return nil, err
	}
	for _, a := range archives {
		if slices.Contains(paths, a.Path) || offered(a.Path) {
			catalog.Available = append(catalog.Available, a.Path)
		}
	}
	if needed := modulePath + "/knightlib/show"; !slices.Contains(catalog.Available, needed) {
		return nil, fmt.Errorf("%s, in %s, does not build for a browser", needed, pages[0].Run.Root)
	}
	// Go's own packages and those on request stay, so that a cell which names one can be told that it is not here.
	catalog.Index = slices.DeleteFunc(catalog.Index, func(p cell.Importable) bool {
		return (p.Editable || !cell.IsStandard(p.Path)) && !slices.Contains(catalog.Available, p.Path) && !slices.Contains(onRequest, p.Path)
	})
	index, err := json.Marshal(catalog)
	if err != nil {
		return nil, err
	}
	packages, err := compiled.GetOrMake(cache.KeyOf(kitFormat, "archives", archives, index), func() ([]byte, error) { return joinArchives(archives, catalog) })
	if err != nil {
		return nil, err
	}
	// An archive's name changes with any change of its source, even of a comment.
	outlines, err := compiled.GetOrMake(cache.KeyOf(k.Module, "outlines", archives, index), func() ([]byte, error) { return packOutlines(ctx, native, catalog) })
	if err != nil {
		return nil, err
	}
	worker, err := assistWorker(ctx, pages[0].Run.Root)
	if err != nil {
		return nil, err
	}
	outlines, err = json.Marshal(map[string]string{"packed": string(outlines), "worker": worker})
	return map[string][]byte{"packages": packages, "outlines": outlines}, err
}

// offered reports whether cells may import a package that is there only because another needs it.
func offered(path string) bool {
	parts := strings.Split(path, "/")
	return !slices.Contains(parts, "internal") && parts[0] != "vendor"
}

func joinArchives(archives []archive, catalog cellwasm.Catalog) ([]byte, error) {
	var all []byte
	var sizes []map[string]any
	for _, a := range archives {
		data, err := os.ReadFile(a.File)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(catalog.Available, a.Path) {
			data = withoutExports(data)
		}
		tables := byColumn(data)
		all, sizes = append(all, data...), append(sizes, map[string]any{"path": a.Path, "size": len(data), "tables": tables})
	}
	return json.Marshal(map[string]any{"archives": gowasm.Pack(all), "sizes": sizes, "catalog": catalog})
}

// withoutExports drops an archive's first member, __.PKGDEF. The linker skips
// that, and the compiler reads it only for the packages that a cell imports itself.
func withoutExports(archive []byte) []byte {
	const magic, headerSize, sizeAt = "!<arch>\n", 60, 48
	members, ok := bytes.CutPrefix(archive, []byte(magic))
	if !ok || len(members) < headerSize || !bytes.HasPrefix(members, []byte("__.PKGDEF ")) {
		return archive
	}
	size, err := strconv.Atoi(strings.TrimSpace(string(members[sizeAt : sizeAt+10])))
	if end := headerSize + size + size%2; err == nil && size >= 0 && end <= len(members) {
		return slices.Concat([]byte(magic), members[end:])
	}
	return archive
}

// importPaths returns the packages that the page's cells import, by name or automatically.
func (p *Page) importPaths(catalog cell.Catalog) []string {
	paths := map[string]bool{}
	s := cell.NewSession(catalog)
	for _, data := range p.cells {
		c := s.Add(data.Number, data.Source)
		if c.Code == nil {
			continue
		}
		build := s.Begin(c)
		for _, pkg := range build.Packages() {
			paths[pkg.Path] = true
		}
		for _, d := range c.Code.Decls {
			paths[d.Path] = true
		}
		build.Keep()
	}
	// To the go command these would be patterns, or folders.
	return slices.DeleteFunc(slices.Sorted(maps.Keys(paths)), func(path string) bool {
		return module.CheckImportPath(path) != nil || slices.Contains([]string{"C", "all", "std", "cmd", "tool", "work"}, path)
	})
}
