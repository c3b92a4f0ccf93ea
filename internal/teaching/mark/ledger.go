package mark

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/teaching/lms"
)

// A ledger writes the results, and tells its own files from those that the teacher has edited.
// Its file has a line for each write: the content's hash, a space and the name. A hash alone is of a MarksFile.
type ledger struct {
	dir     string
	notes   []string           // for the teacher, on the files that were edited
	ours    map[[2]string]bool // names and hashes
	last    map[string]string  // by name, the hash that was written last
	current map[string]bool    // the names that this marking has
}

func openLedger(dir string) *ledger {
	l := &ledger{dir: dir, ours: map[[2]string]bool{}, last: map[string]string{}, current: map[string]bool{}}
	lines, _ := os.ReadFile(filepath.Join(dir, stateDir, writtenFile)) // without it, any file counts as edited
	for line := range strings.Lines(string(lines)) {
		sum, name, named := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if !named {
			name = MarksFile
		}
		l.ours[[2]string{name, sum}], l.last[name] = true, sum
	}
	return l
}

func hash(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// write gives a file its content. One that the teacher has edited stays as long as marking
// has nothing new for it, and is otherwise set aside first.
func (l *ledger) write(name string, content []byte) error {
	path, sum := filepath.Join(l.dir, filepath.FromSlash(name)), hash(content)
	l.current[name] = true
	old, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case l.last[name] == sum && bytes.Equal(old, content):
		return nil
	case l.last[name] == sum && !l.ours[[2]string{name, hash(old)}]:
		if filepath.Ext(name) == ".csv" {
			l.notes = append(l.notes, name+" has your edits, and is left as it is; it may differ from what is said here")
		}
		return nil
	case !l.ours[[2]string{name, hash(old)}] && !bytes.Equal(old, content):
		if err := l.setAside(path); err != nil {
			return err
		}
	}
	if err := l.note(sum, name); err != nil { // first, so that no file of ours is ever taken for an edited one
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return disk.WriteBytes(path, 0o644, content)
}

// writeGradebook is write for the sheet, into which teachers type grades. Those go into the new one.
func (l *ledger) writeGradebook(content []byte) error {
	path, copyPath := filepath.Join(l.dir, GradebookFile), filepath.Join(l.dir, stateDir, GradebookFile)
	earlier, _ := os.ReadFile(copyPath) // without either, there is no edit to keep
	edited, _ := os.ReadFile(path)
	merged, clashes, ok := lms.KeepEdits(earlier, edited, content)
	var err error
	if !ok || bytes.Equal(earlier, content) || l.ours[[2]string{GradebookFile, hash(edited)}] {
		err = l.write(GradebookFile, content)
	} else if err = l.note(hash(content), GradebookFile); err == nil {
		l.current[GradebookFile] = true
		l.notes = append(l.notes, strings.Join(append([]string{GradebookFile + " has the new grades, and the cells that you had changed"}, clashes...), "; "))
		err = disk.WriteBytes(path, 0o644, merged)
	}
	if err != nil {
		return err
	}
	return disk.WriteBytes(copyPath, 0o644, content)
}

// isEdited reports whether a file is there, and is not as a marking wrote it.
func (l *ledger) isEdited(name string) bool {
	content, err := os.ReadFile(filepath.Join(l.dir, filepath.FromSlash(name)))
	return err == nil && !l.ours[[2]string{name, hash(content)}]
}

func (l *ledger) note(sum, name string) error {
	file, err := os.OpenFile(filepath.Join(l.dir, stateDir, writtenFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	l.ours[[2]string{name, sum}] = true
	_, err = fmt.Fprintln(file, sum, name)
	return errors.Join(err, file.Close())
}

func (l *ledger) setAside(path string) error {
	ext := filepath.Ext(path)
	stem := strings.TrimSuffix(path, ext) + "-edited"
	aside := stem + ext
	for n := 2; disk.Taken(aside); n++ {
		aside = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	l.notes = append(l.notes, fmt.Sprintf("%s is new, and lacks any edits of yours; the old one is kept as %s", filepath.Base(path), filepath.Base(aside)))
	return os.Rename(path, aside)
}

// lostPages counts the pages of an earlier marking that this one has not written, and that are still there.
func (l *ledger) lostPages() (n int) {
	for name := range l.last {
		if strings.HasPrefix(name, feedbackDir+"/") && !l.current[name] && disk.Taken(filepath.Join(l.dir, filepath.FromSlash(name))) && !l.isEdited(name) {
			n++
		}
	}
	return n
}

// removeOthers deletes what an earlier marking wrote and this one has not, unless it has been edited.
func (l *ledger) removeOthers() error {
	for name := range l.last {
		path := filepath.Join(l.dir, filepath.FromSlash(name))
		if old, err := os.ReadFile(path); err == nil && !l.current[name] && filepath.IsLocal(name) && l.ours[[2]string{name, hash(old)}] {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}
