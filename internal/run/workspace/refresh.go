package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"example.com/knightbook/internal/toolchain"
)

// Refresh brings the build folder up to date if Go has been replaced, or the
// author has edited go.mod or go.work. What shell lines have added there stays.
func (w *Workspace) Refresh() error {
	old, oldLine := w.setup, w.goLine()
	fresh := &Workspace{library: w.library}
	// A go.mod that does not parse is left for the build to report, as is one that is gone for the moment.
	if old.authors != nil && fresh.findAuthors(w.notebookDir) == nil && fresh.authors != nil {
		fresh.notes = old.notes // each is given once
		w.setup = fresh.setup
	}
	if goStamp() != w.goStamp {
		w.goEnv["GOVERSION"], w.index = "", index{names: map[string]string{}}
		// The old release's go line would be refused by an earlier one.
		if err := errors.Join(w.update(old), w.readGoEnv()); err != nil {
			return err
		}
	} else if w.describe() == old.describe() && w.goLine() == oldLine {
		return nil
	}
	w.Rescan()
	return w.update(old)
}

// goStamp returns a text that changes when the go command is replaced.
func goStamp() string {
	path, _ := toolchain.Find()
	path, _ = filepath.EvalSymlinks(path)
	info, err := os.Stat(path)
	if err != nil {
		return "" // the build says that there is none
	}
	return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())
}

// describe returns all of the setup that goes into go.work.
func (s setup) describe() (text string) {
	for _, m := range s.authors {
		text += fmt.Sprintln("use", m.dir)
	}
	for _, r := range s.replacements {
		text += fmt.Sprintln("replace", r.Old, r.New)
	}
	for _, g := range s.godebug {
		text += fmt.Sprintln("godebug", g.Key, g.Value)
	}
	return text
}

// update puts the current setup and go line in the place of the old ones.
func (w *Workspace) update(old setup) error {
	own, err := toolchain.ReadModule(w.Dir)
	if err != nil {
		return err
	}
	work, err := toolchain.ReadWork(w.WorkFile())
	if err != nil {
		return err
	}
	errs := []error{own.AddGoStmt(w.goLine()), work.AddGoStmt(w.goLine())}
	for _, m := range old.authors {
		errs = append(errs, work.DropUse(m.dir))
	}
	for _, r := range old.replacements {
		errs = append(errs, work.DropReplace(r.Old.Path, r.Old.Version))
	}
	for _, g := range old.godebug {
		errs = append(errs, work.DropGodebug(g.Key))
	}
	work.Cleanup()
	errs = append(errs, w.addReplacements(work),
		os.WriteFile(filepath.Join(w.Dir, "go.mod"), modfile.Format(own.Syntax), 0o600),
		os.WriteFile(w.WorkFile(), modfile.Format(work.Syntax), 0o600))
	return errors.Join(append(errs, w.Sync())...)
}
