package assist

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/printer"
	"go/token"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// Outlines is a [Source] as plain data. Of each package it has the exported
// declarations with their doc comments, and the others that those mention. It
// has no function's body, no other comment, and of a variable's value only what gives its type.
type Outlines struct {
	Packages []Package
	Files    map[string]string
}

// Outline returns the outlines of the wanted packages, and of those that their
// outlines import. All are among the listed ones, whose files the source has.
func Outline(s Source, listed []Package, wanted []string) (*Outlines, error) {
	o := outliner{Outlines{Files: map[string]string{}}, s, map[string]Package{}, map[string]bool{}}
	for _, p := range listed {
		o.listed[p.Path] = p
	}
	for _, path := range wanted {
		if err := o.add(path); err != nil {
			return nil, err
		}
	}
	return &o.Outlines, nil
}

type outliner struct {
	Outlines
	source Source
	listed map[string]Package
	added  map[string]bool
}

func (o *outliner) add(path string) error {
	p, ok := o.listed[path]
	if !ok || o.added[path] {
		return nil
	}
	o.added[path] = true
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range p.Files {
		f := parseFile(o.source, fset, name, parseMode)
		if f == nil {
			return fmt.Errorf("cannot read %s", name)
		}
		files = append(files, f)
	}
	isPublic := token.IsExported
	if path == "builtin" {
		isPublic = func(string) bool { return true }
	}
	prune(files, isPublic)

	p.Files = nil
	for _, f := range files {
		if len(f.Decls) == 0 && f.Doc == nil {
			continue
		}
		if err := o.addImports(p, f); err != nil {
			return err
		}
		var text strings.Builder
		if err := (&printer.Config{Mode: printer.RawFormat}).Fprint(&text, fset, f); err != nil {
			return err
		}
		name := fmt.Sprintf("%s/%d.go", path, len(p.Files))
		p.Files, o.Files[name] = append(p.Files, name), text.String()
	}
	o.Packages = append(o.Packages, p)
	return nil
}

// addImports gives a pruned file the imports that it still uses, and outlines those packages.
func (o *outliner) addImports(p Package, f *ast.File) error {
	used := map[string]bool{".": true}
	for node := range ast.Preorder(f) {
		name, _ := qualified(node)
		used[name] = true
	}
	for _, spec := range f.Imports {
		written, _ := strconv.Unquote(spec.Path.Value)
		path := cmp.Or(p.ImportMap[written], written)
		name := cmp.Or(o.listed[path].Name, declarations.AssumedName(path))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if !used[name] || p.passesOver(written) {
			continue
		}
		spec.Doc, spec.Comment = nil, nil
		f.Decls = slices.Insert(f.Decls, 0, ast.Decl(&ast.GenDecl{TokPos: spec.Pos(), Tok: token.IMPORT, Specs: []ast.Spec{spec}}))
		if err := o.add(path); err != nil {
			return err
		}
	}
	return nil
}

// Standard implements [Source].
func (o *Outlines) Standard(context.Context) ([]Package, error) {
	return o.where(func(p Package) bool { return p.Standard }), nil
}

// Library implements [Source].
func (o *Outlines) Library(context.Context) ([]Package, error) {
	return o.where(func(p Package) bool { return !p.Standard }), nil
}

// Find implements [Source].
func (o *Outlines) Find(_ context.Context, path string) ([]Package, error) {
	return o.where(func(p Package) bool { return p.Path == path }), nil
}

func (o *Outlines) where(holds func(Package) bool) []Package {
	return slices.DeleteFunc(slices.Clone(o.Packages), func(p Package) bool { return !holds(p) })
}

// ReadFile implements [Source].
func (o *Outlines) ReadFile(name string) ([]byte, error) {
	text, ok := o.Files[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return []byte(text), nil
}
