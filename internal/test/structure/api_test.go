package structure

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"

	"example.com/knightbook/internal/test/testenv"
)

const module = "example.com/knightbook"

// publicAPI loads the packages that another module can import.
func publicAPI(t *testing.T, dir string) *apidiff.Module {
	t.Helper()
	config := &packages.Config{Dir: dir, Mode: packages.NeedName}
	all, err := packages.Load(config, "./...")
	if err != nil {
		t.Fatal(err)
	}
	var public []string
	for _, p := range all {
		if p.Name != "main" && !slices.Contains(strings.Split(p.PkgPath, "/"), "internal") {
			public = append(public, p.PkgPath)
		}
	}
	config.Mode |= packages.NeedTypes | packages.NeedImports
	loaded, err := packages.Load(config, public...)
	if err != nil || packages.PrintErrors(loaded) > 0 || len(loaded) == 0 {
		t.Fatalf("cannot load the packages in %s: %v", dir, err)
	}
	api := &apidiff.Module{Path: module}
	for _, p := range loaded {
		api.Packages = append(api.Packages, p.Types)
	}
	return api
}

func incompatible(old, current *apidiff.Module) (changes []string) {
	for _, change := range apidiff.ModuleChanges(old, current).Changes {
		if !change.Compatible {
			changes = append(changes, change.Message)
		}
	}
	return changes
}

// movePackage moves a package of the module in dir, if it has that package.
func movePackage(t *testing.T, dir, from, to string) {
	t.Helper()
	moved := map[string][]byte{}
	for name, data := range testenv.ReadTree(t, dir, nil) {
		if rest, inside := strings.CutPrefix(name, from+"/"); inside {
			name = to + "/" + rest
		}
		moved[name] = bytes.ReplaceAll(data, []byte(module+"/"+from+`"`), []byte(module+"/"+to+`"`))
	}
	testenv.Must(t, os.RemoveAll(filepath.Join(dir, from)))
	testenv.WriteTree(t, dir, moved)
}

func TestAPIKeepsEveryRelease(t *testing.T) {
	for version := range testenv.Releases {
		dir := testenv.Release(t, version)
		// reports.Notebook is an alias, and apidiff knows its type by the path of an
		// internal package. No user can write that path, so it is free to change.
		movePackage(t, dir, "internal/format/notebook", "internal/notebook")
		movePackage(t, dir, "internal/format/internal/yamldoc", "internal/yamldoc") // which it imports
		old := publicAPI(t, dir)
		for _, change := range incompatible(old, publicAPI(t, testenv.Root(t))) {
			t.Errorf("since %s: %s", version, change)
		}
	}
}

func TestARemovedNameIsNoticed(t *testing.T) {
	dir := testenv.Release(t, "0.1.0")
	if err := os.WriteFile(filepath.Join(dir, "knightlib", "gone.go"), []byte("package knightlib\n\nfunc Gone() {}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	changes := incompatible(publicAPI(t, dir), publicAPI(t, testenv.Root(t)))
	if !strings.Contains(strings.Join(changes, "\n"), "Gone: removed") {
		t.Errorf("the changes are %q", changes)
	}
}
