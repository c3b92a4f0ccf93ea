package structure

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"example.com/knightbook/internal/test/testenv"
)

// layers lists the module's folders from the bottom up. A package may import
// from its own folder and from lower layers.
var layers = [][]string{
	{"internal/text", "internal/disk", "internal/colour"},
	{"internal/protocol", "internal/assets", "internal/site"},
	{"knightlib", "internal/cell", "internal/cache", "templates"},
	{"notebooks", "internal/notebook"},
	{"internal/toolchain", "internal/course", "internal/pictures", "reports"},
	{"internal/run"},
	{"internal/live", "internal/student"},
	{"internal/playground"},
	{"internal/jupyter", "internal/publish"},
	{"internal/teaching"},
	{"internal/cli", "internal/test"},
	{"bench", "main.go"},
}

// unwanted lists what the packages of a folder must not link, even indirectly.
var unwanted = map[string][]string{
	// Every cell links these, so they stay light.
	"knightlib": heavy, "notebooks": heavy,
	// This also runs in the browser.
	"internal/cell": {"os/exec", "net/http", "golang.org/x/tools/go/packages"},
}

var heavy = []string{"net/http", "os/exec", "image", "golang.org/x/image", "github.com/dop251/goja", "github.com/evanw/esbuild", "github.com/tetratelabs/wazero"}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

// place returns the folder and the layer of one of our packages, or -1.
func place(path string) (folder string, layer int) {
	if path = strings.TrimPrefix(path, module+"/"); path == module {
		path = "main.go"
	}
	for layer, folders := range layers {
		if i := slices.IndexFunc(folders, func(folder string) bool { return within(path, folder) }); i >= 0 {
			return folders[i], layer
		}
	}
	return "", -1
}

func TestImportsPointOneWay(t *testing.T) {
	config := &packages.Config{Dir: testenv.Root(t), Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps}
	all, err := packages.Load(config, "./...")
	if err != nil || len(all) == 0 {
		t.Fatalf("cannot list the packages: %v", err)
	}
	for _, p := range all {
		folder, layer := place(p.PkgPath)
		if layer < 0 {
			t.Errorf("%s is in no layer", p.PkgPath)
		}
		for path := range p.Imports {
			if other, otherLayer := place(path); within(path, module) && other != folder && otherLayer >= layer {
				t.Errorf("%s imports %s, which is not below it", p.PkgPath, path)
			}
		}
		packages.Visit([]*packages.Package{p}, nil, func(linked *packages.Package) {
			if slices.ContainsFunc(unwanted[folder], func(name string) bool { return within(linked.PkgPath, name) }) {
				t.Errorf("%s links %s", p.PkgPath, linked.PkgPath)
			}
		})
	}
}
