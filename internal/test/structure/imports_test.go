package structure

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"example.com/knightbook/internal/test/testenv"
)

// readLayers returns the module's folders from the bottom up, as the diagram in the
// manual has them. A package may import from its own folder and from lower layers.
func readLayers(t *testing.T) (layers [][]string) {
	_, rest, _ := strings.Cut(testenv.ReadFile(t, filepath.Join(testenv.Root(t), "docs", "architecture.md")), "```text\n")
	diagram, _, _ := strings.Cut(rest, "```")
	for _, layer := range regexp.MustCompile(`(?m)^-+$`).Split(diagram, -1) {
		folders := regexp.MustCompile(`(?m)^\S+`).FindAllString(layer, -1)
		for _, folder := range folders {
			if _, err := os.Stat(filepath.Join(testenv.Root(t), folder)); err != nil {
				t.Errorf("the diagram has %s: %v", folder, err)
			}
		}
		layers = slices.Insert(layers, 0, folders)
	}
	return layers
}

// unwanted lists what the packages of a folder must not link, even indirectly.
var unwanted = map[string][]string{
	// Every cell links these, so they stay light.
	"knightlib": heavy, "notebooks": heavy,
	// This also runs in the browser.
	"internal/cell": {"os/exec", "net/http", "golang.org/x/tools/go/packages"},
}

var heavy = []string{"net/http", "os/exec", "image", "golang.org/x/image", "github.com/dop251/goja", "github.com/evanw/esbuild", "github.com/tetratelabs/wazero"}

// onlyForDataset are modules that a cell without that package must not wait for.
var onlyForDataset = []string{"github.com/jszwec/csvutil", "golang.org/x/text", "gonum.org/v1/gonum"}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

// place returns the folder and the layer of one of our packages, or -1.
func place(layers [][]string, path string) (folder string, layer int) {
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
	layers := readLayers(t)
	for _, p := range all {
		folder, layer := place(layers, p.PkgPath)
		if layer < 0 {
			t.Errorf("%s is in no layer", p.PkgPath)
		}
		for path := range p.Imports {
			if other, otherLayer := place(layers, path); within(path, module) && other != folder && otherLayer >= layer {
				t.Errorf("%s imports %s, which is not below it", p.PkgPath, path)
			}
		}
		packages.Visit([]*packages.Package{p}, nil, func(linked *packages.Package) {
			if slices.ContainsFunc(unwanted[folder], func(name string) bool { return within(linked.PkgPath, name) }) {
				t.Errorf("%s links %s", p.PkgPath, linked.PkgPath)
			}
			if folder == "knightlib" && !within(p.PkgPath, module+"/knightlib/dataset") &&
				slices.ContainsFunc(onlyForDataset, func(name string) bool { return within(linked.PkgPath, name) }) {
				t.Errorf("%s links %s, which only dataset may", p.PkgPath, linked.PkgPath)
			}
		})
	}
}
