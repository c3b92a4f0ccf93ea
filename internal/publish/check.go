package publish

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/pictures"
	"example.com/knightbook/internal/publish/compare"
	"example.com/knightbook/internal/run"
)

// A Verdict is what running one notebook again has shown.
type Verdict struct {
	Path        string
	Err         error // a cell failed, or the file could not be saved
	Differences []compare.Difference
	Unsaved     bool // it is Markdown, and had no .ipynb to compare with
	Updated     bool // the file was written
}

// Check runs the notebooks and compares their outputs with the saved ones. With
// update it saves the new outputs. One notebook's failure does not stop the others.
// Of the options it heeds Paths, Embedded, Timeout and Log.
func Check(ctx context.Context, o Options, update bool) ([]Verdict, error) {
	notebooks, err := load(o.Paths)
	if err != nil {
		return nil, err
	}
	if err := mayRun(notebooks, "report --no-execute publishes its saved outputs"); err != nil {
		return nil, err
	}
	o.warnAbout(notebooks)
	for _, nb := range notebooks {
		o.warnAt(nb, run.Warnings(nb))
	}

	o.Log.Begin(len(notebooks))
	verdicts := make([]Verdict, len(notebooks))
	var painter pictures.Painter
	err = each(ctx, notebooks, func(ctx context.Context, i int) error {
		saved, fresh := notebooks[i], notebooks[i].Clone()
		if update {
			painter.Prepare(saved)
		}
		warnings, failure := o.run(ctx, fresh, Folder(fresh.Path), "")
		o.warnAt(fresh, warnings)
		v := Verdict{Path: saved.Path, Err: failure}
		if v.Err == nil {
			v.Differences = compare.Outputs(saved, fresh)
			o.warnAt(fresh, staleStandIns(fresh))
		}
		v.Unsaved = !disk.Exists(notebook.OutputsPath(saved.Path))
		if v.Err == nil && update {
			v.Err = o.addPictures(ctx, &painter, fresh)
		}
		if v.Err == nil && update {
			v.Updated, v.Err = o.save(saved, fresh)
		}
		verdicts[i] = v
		return ctx.Err()
	})
	return verdicts, err
}

// save writes fresh over saved, unless that would change nothing but the layout.
func (o Options) save(saved, fresh *notebook.Notebook) (written bool, err error) {
	for i := range fresh.Cells {
		keepUnknown(saved.Cells[i], &fresh.Cells[i])
	}
	course.RestoreMetadata(fresh)
	if same, err := sameContent(saved, fresh); same && notebook.OutputsAreCurrent(saved) && !notebook.StampIsOld(saved) || err != nil {
		return false, err
	}
	// A run can take minutes, and the notebook may be open in an editor.
	now, err := notebook.Read(saved.Path)
	if err != nil {
		return false, err
	}
	if same, _ := sameContent(saved, now); !same {
		return false, fmt.Errorf("%s: the file changed while it ran, and was left as it is", saved.Path)
	}
	err = o.saveOutputs(fresh)
	return err == nil, err
}

func (o Options) saveOutputs(nb *notebook.Notebook) error {
	backup, err := notebook.SaveOutputs(nb)
	if backup != "" {
		o.Log.Warn(fmt.Sprintf("%s may have had edits that are not in %s; it is kept as %s", notebook.OutputsPath(nb.Path), nb.Path, backup))
	}
	if _, edited := errors.AsType[*notebook.EditedError](err); edited {
		return InputError{err}
	}
	return err
}

func sameContent(a, b *notebook.Notebook) (bool, error) {
	first, err := notebook.Marshal(a)
	if err != nil {
		return false, err
	}
	second, err := notebook.Marshal(b)
	return bytes.Equal(first, second), err
}

// keepUnknown copies to fresh the outputs and fields of saved that a later notebook format added.
// Running the cell cannot produce them again.
func keepUnknown(saved notebook.Cell, fresh *notebook.Cell) {
	unknown := func(o notebook.Output) bool {
		return !slices.Contains([]string{notebook.Stream, notebook.Display, notebook.Result, notebook.Error}, o.Type)
	}
	fresh.Outputs = slices.DeleteFunc(fresh.Outputs, unknown) // a skipped cell still has them
	for i, o := range slices.DeleteFunc(slices.Clone(saved.Outputs), notebook.Output.Transient) {
		switch {
		case unknown(o):
			fresh.Outputs = slices.Insert(fresh.Outputs, min(i, len(fresh.Outputs)), o)
		case i < len(fresh.Outputs) && fresh.Outputs[i].Type == o.Type:
			fresh.Outputs[i].Extra = o.Extra
		}
	}
}
