package live

import (
	"context"
	"encoding/json"
	"slices"

	"example.com/knightbook/internal/assets/bundle"
	"example.com/knightbook/internal/cell/assist"
	"example.com/knightbook/internal/live/cellwasm"
	"example.com/knightbook/internal/live/gowasm"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/toolchain"
)

// packOutlines returns the outlines of the packages that a catalog offers, as packed JSON. They
// come from the source that was compiled for the page, which in a student edition is the students' own.
func packOutlines(ctx context.Context, native *run.Session, catalog cellwasm.Catalog) ([]byte, error) {
	source := toolchain.Sources{Toolchain: browserToolchain(native)}
	wanted := append(slices.Clone(catalog.Available), "builtin")
	listed, err := source.Match(ctx, wanted...)
	if err != nil {
		return nil, err
	}
	for i, p := range listed {
		listed[i].DepOnly = p.DepOnly || p.Path == "builtin" || catalog.Index.NameOf(p.Path) == ""
	}
	outlines, err := assist.Outline(source, listed, wanted)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(outlines)
	return []byte(gowasm.Pack(text)), err
}

// assistWorker returns the script of the worker that answers an editor.
func assistWorker(ctx context.Context, root string) (string, error) {
	installed, err := gowasm.Find(ctx, root)
	if err != nil {
		return "", err
	}
	support, err := installed.Support()
	if err != nil {
		return "", err
	}
	worker, err := bundle.Script(browser, "browser/assistant-worker.js", bundle.Options{})
	return support + "\n" + worker, err
}
