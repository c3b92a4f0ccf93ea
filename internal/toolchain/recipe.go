package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/knightbook/internal/cache"
)

// A recipe is what the compiler and the linker must be told in order to build
// a program with certain imports. It comes from the go command, and is kept for
// as long as nothing changes that the go command has read: its settings, its
// tools, the modules' files, and the source of each package outside Go itself.
type recipe struct {
	Config    string // the import configuration
	BuildInfo string // the line of the linker's configuration that package runtime/debug reports
	Language  string // such as go1.26
	GODEBUG   string // the program's default
	NeedsGo   bool   // the go command must build the program after all
	Sources   Snapshot

	key      cache.Key
	settings Settings
}

var recipes = cache.Cache{Name: "recipes", MaxSize: 10 << 20}

// recipeFormat changes with the meaning of a recipe.
const recipeFormat = "3"

// What a plain program may have. Anything more is left to the go command.
var (
	plainFlags = []string{"buildvcs", "modcacherw", "p", "tags"} // in GOFLAGS
	plainFiles = []string{"go.mod", "go.sum", "go.work", "go.work.sum", "main.go", "main_test.go"}
)

// Identify returns a text that covers a program's imports and Go's settings: with
// the same text and source, [Toolchain.Build] makes the same executable. It is quick
// while nothing has changed. It reports false if the program has flags, cgo,
// directives or other files, or if its imports do not compile.
func (t Toolchain) Identify(ctx context.Context, p Program) (text string, ok bool) {
	r, ok := t.recipeFor(ctx, p, func(Settings) bool { return true })
	return fmt.Sprintln(r.Config, r.BuildInfo, r.Language, r.GODEBUG), ok
}

// recipeFor returns the kept recipe for a program, or else a new one. It reports
// false unless the program is plain, the settings are wanted and the imports compile.
func (t Toolchain) recipeFor(ctx context.Context, p Program, wanted func(Settings) bool) (r recipe, ok bool) {
	imports, ok := plainImports(p)
	if !ok || !t.isPlainFolder() {
		return r, false
	}
	settings, err := t.Settings(ctx)
	if err != nil || !wanted(settings) {
		return r, false
	}
	key := t.recipeKey(settings, imports)
	if data, ok := recipes.Get(key); !ok || json.Unmarshal(data, &r) != nil || r.Sources.Changed() {
		began := time.Now()
		if r, err = t.newRecipe(ctx, imports, p.Output); err != nil {
			return r, false
		}
		// A file that was written just now may differ from the one that the go command read.
		if r.Sources.isOlderThan(began) && key == t.recipeKey(settings, imports) {
			data, _ := json.Marshal(r) // which has only strings
			recipes.Put(key, data)
		}
	}
	r.key, r.settings = key, settings
	return r, true
}

// discard has the next build ask the go command again.
func (r recipe) discard() { recipes.Put(r.key, nil) }

// plainImports returns a program's sorted imports as Go literals, or false if
// it has flags, cgo or a directive such as //go:embed.
func plainImports(p Program) (imports []string, ok bool) {
	if p.Test || len(p.Flags) > 0 || !strings.HasPrefix(p.Source, "package main\n") || strings.Contains(p.Source, "//go:") {
		return nil, false
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", p.Source, parser.ImportsOnly)
	if err != nil {
		return nil, false
	}
	for _, spec := range file.Imports {
		imports = append(imports, spec.Path.Value)
	}
	slices.Sort(imports)
	return slices.Compact(imports), !slices.Contains(imports, `"C"`)
}

func (t Toolchain) isPlainFolder() bool {
	entries, err := os.ReadDir(t.Dir)
	return err == nil && !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !slices.Contains(plainFiles, e.Name()) })
}

// arePlain reports whether the go command would give its tools no flags but
// those of [Toolchain.follow]. On other systems than Linux it has more.
func (s Settings) arePlain() bool {
	return s["GOOS"] == "linux" && s["GOFIPS140"] == "off" &&
		!slices.ContainsFunc(strings.Fields(s["GOFLAGS"]), func(flag string) bool { return !slices.Contains(plainFlags, FlagName(flag)) })
}

// recipeKey covers all but the packages' source. It leaves out the path of the
// toolchain's folder, so that sessions share their recipes.
func (t Toolchain) recipeKey(settings Settings, imports []string) cache.Key {
	lasting := maps.Clone(settings)
	for _, temporary := range []string{"GOMOD", "GOWORK", "GOTMPDIR", "GOGCCFLAGS"} {
		delete(lasting, temporary)
	}
	parts := []any{recipeFormat, imports, lasting.env()}
	for _, name := range []string{"compile", "link"} {
		if info, err := os.Stat(settings.tool(name)); err == nil {
			parts = append(parts, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
		}
	}
	for _, path := range moduleFiles(settings) {
		content, _ := os.ReadFile(path) // a missing file counts as empty
		parts = append(parts, strings.TrimPrefix(path, t.Dir+string(filepath.Separator)), content)
	}
	return cache.KeyOf(parts...)
}

func (s Settings) tool(name string) string { return filepath.Join(s["GOTOOLDIR"], name) }

// newRecipe has the go command compile an empty program with the given imports.
// The names of its temporary files start with prefix.
func (t Toolchain) newRecipe(ctx context.Context, imports []string, prefix string) (r recipe, err error) {
	stub := "package main\n"
	for _, literal := range imports {
		stub += "import _ " + literal + "\n"
	}
	overlay, remove, err := t.overlay(prefix, stub+"func main() {}\n")
	defer remove()
	if err != nil {
		return r, err
	}
	var packages []Package
	var group errgroup.Group
	group.Go(func() (err error) { packages, err = t.Compile(ctx, []string{"."}, "-overlay", overlay); return err })
	group.Go(func() (err error) { r.BuildInfo, err = t.buildInfo(ctx, overlay, prefix); return err })
	if err := group.Wait(); err != nil {
		return r, err
	}
	i := slices.IndexFunc(packages, func(p Package) bool { return !p.DepOnly })
	if i < 0 || packages[i].Export == "" || packages[i].Error != nil || packages[i].DepsErrors != nil || packages[i].Module == nil {
		return r, errors.New("the imports do not compile")
	}
	program := packages[i]
	packages = slices.Delete(packages, i, i+1)

	r.Language, r.GODEBUG, r.Sources = version.Lang("go"+program.Module.GoVersion), program.DefaultGODEBUG, takeSnapshot(packages, nil)
	usesCgo := slices.Contains(program.Deps, "runtime/cgo")
	namesCommit := strings.Contains(r.BuildInfo, `\tvcs=`) // which no key covers
	r.NeedsGo = usesCgo || namesCommit || r.Language == "" || r.BuildInfo == "" || program.ImportMap != nil
	for _, p := range packages {
		if p.Export != "" { // unsafe has none
			r.Config += configLine(p.ImportPath, p.Export)
		}
	}
	return r, nil
}

var modinfoLine = regexp.MustCompile(`(?m)^modinfo ".*"\n`)

// buildInfo returns the line in which go build would give the linker a
// program's build information, or "". Only a dry run tells it.
func (t Toolchain) buildInfo(ctx context.Context, overlay, output string) (string, error) {
	path, err := Find()
	if err != nil {
		return "", err
	}
	args := slices.Concat(t.buildCommand(), []string{"-n", "-overlay", overlay, "-o", output, "."})
	_, script, err := t.run(ctx, Command{Path: path, Args: args, Dir: t.Dir, Env: t.Env})
	return modinfoLine.FindString(script), err
}

// follow builds a program with the compiler and the linker.
func (t Toolchain) follow(ctx context.Context, r recipe, p Program) error {
	source, config, linkConfig, archive := p.Output+".go", p.Output+".cfg", p.Output+".link", p.Output+".a"
	for _, file := range []string{source, config, linkConfig, archive} {
		defer os.Remove(file)
	}
	if err := errors.Join(os.WriteFile(config, []byte(r.Config), 0o600), os.WriteFile(linkConfig, []byte(r.Config+r.BuildInfo), 0o600)); err != nil {
		return err
	}
	compile := append(compileFlags("main", config, archive), "-lang="+r.Language, fmt.Sprint("-c=", runtime.GOMAXPROCS(0)))
	if p.Aside {
		if err := os.WriteFile(source, []byte(p.Source), 0o600); err != nil {
			return err
		}
		compile = append(compile, "-trimpath", source+"=>"+t.mainFile(), source)
	} else {
		compile = append(compile, t.mainFile())
	}
	link := t.linkFlags(linkConfig, p.Output)
	if r.GODEBUG != "" {
		link = append(link, "-X=runtime.godebugDefault="+r.GODEBUG)
	}

	// The tools are short-lived, so they are quickest if they collect no garbage.
	env := t.With(r.settings.env()...).With("GOGC=off", "GOMEMLIMIT=1GiB").Env
	if _, _, err := t.run(ctx, Command{Path: r.settings.tool("compile"), Args: compile, Dir: t.Dir, Env: env}); err != nil {
		return err
	}
	_, _, err := t.run(ctx, Command{Path: r.settings.tool("link"), Args: append(link, archive), Dir: t.Dir, Env: env})
	return err
}

func compileFlags(importPath, config, archive string) []string {
	return []string{"-p", importPath, "-complete", "-nolocalimports", "-dwarf=false", "-importcfg", config, "-pack", "-o", archive}
}

func (t Toolchain) linkFlags(config, output string) []string {
	return append(t.stripFlags(), "-importcfg", config, "-o", output)
}
