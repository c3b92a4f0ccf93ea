package handin

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const nb = `{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": []}`

type files = map[string]string

func zipped(t testing.TB, members files) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		f, err := w.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(f, members[name])
	}
	w.Close()
	return b.String()
}

// class writes the files in a new working folder, and describes each hand-in
// that the arguments hold by its student, and its error if it has one.
func class(t *testing.T, tree files, args ...string) (got []string) {
	t.Chdir(t.TempDir())
	for name, text := range tree {
		err := os.MkdirAll(filepath.Dir(name), 0o777)
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			err = os.Symlink(target, name)
		} else if !strings.HasSuffix(name, "/") {
			err = os.WriteFile(name, []byte(text), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	c, err := Find(args, func(name string) bool { return name == "walk" }, func(dir string) bool { return filepath.Base(dir) == "marking" })
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	for _, h := range c.HandIns {
		if _, err := c.Read(h); err != nil {
			h.Student += " | " + err.Error()
		}
		got = append(got, h.Student)
	}
	return got
}

func TestStudents(t *testing.T) {
	for name, c := range map[string]struct {
		tree       files
		args, want string
	}{
		"files":         {files{"in/b.ipynb": nb, "in/A (1).ipynb": nb, "in/c.md": "", "in/d.ipynb.txt": nb, "in/walk.ipynb": nb}, "in", "A (1),b,c,d,walk"},
		"named files":   {files{"a.ipynb": nb, "b.ipynb": nb}, "b.ipynb a.ipynb ./a.ipynb", "a,b"},
		"one file":      {files{"in/walk.ipynb": nb}, "in/walk.ipynb", "walk"},
		"folders":       {files{"in/a/x.ipynb": nb, "in/a/x.pdf": "", "in/b/deep/y.ipynb": nb, "in/b/z.ipynb": nb, "in/c.ipynb": nb}, "in", "a,b,b,c"},
		"one folder":    {files{"in/a/walk (2).ipynb": nb}, "in", "a"},
		"each named":    {files{"a/x.ipynb": nb, "b/y.ipynb": nb}, "a b", "a,b"},
		"each file":     {files{"a/x.ipynb": nb, "b/x.ipynb": nb, "c/notebooks/walk.ipynb": nb}, "a/x.ipynb b/x.ipynb c/notebooks/walk.ipynb", "a,b,c"},
		"late":          {files{"in/a.ipynb": nb, "in/b.ipynb": nb, "late/c.ipynb": nb}, "in late", "a,b,c"},
		"whole course":  {files{"a/notebooks/walk.ipynb": nb, "a/knightlib/x.go": "", "a/README.md": ""}, "a", "a"},
		"with its site": {files{"a/notebooks/walk.ipynb": nb, "a/site/walk.ipynb": nb, "a/go.mod": ""}, "a", "a,a"},
		"notebooks.zip": {files{"in/a.ipynb": nb, "in/b/walk.ipynb": nb, "in/notebooks.zip": zipped(t, files{"walk.ipynb": nb})}, "in", "a,b,notebooks"},
		"checkpoints":   {files{"in/a.ipynb": nb, "in/a-checkpoint.ipynb": nb, "in/b-checkpoint.ipynb": nb}, "in", "a,b-checkpoint"},
		"clutter":       {files{"in/a.ipynb": nb, "in/.ipynb_checkpoints/a.ipynb": nb, "in/._a.ipynb": "", "in/marking/x.ipynb": nb}, "in", "a"},
		"wrapped":       {files{"x.zip": zipped(t, files{"class/a.ipynb": nb, "class/b.ipynb": nb, "__MACOSX/class/._a.ipynb": "?"})}, "x.zip", "a,b"},
		"moodle": {files{"x.zip": zipped(t, files{
			"Zoe\u0308_1_assignsubmission_file/a.ipynb": nb, "学生_2_assignsubmission_file/a.zip": zipped(t, files{"course/a.ipynb": nb}),
		})}, "x.zip", "Zoë,学生"},
		"canvas": {files{"x.zip": zipped(t, files{"a_1_2_walk-1.ipynb": nb, "b_3_4_all.zip": zipped(t, files{"walk.ipynb": nb})})}, "x.zip", "a,b"},
		"online text": {files{"x.zip": zipped(t, files{
			"A B_1_assignsubmission_file_/walk.ipynb": nb, "A B_1_assignsubmission_onlinetext_/onlinetext.html": "", "A B_2_assignsubmission_file_walk.ipynb": nb,
		})}, "x.zip", "A B,A B"},
		"a name inside a zip":   {files{"cs_1_2026_x.zip": zipped(t, files{"a_LATE_1_2_x.zip": zipped(t, files{"b_3_4_walk.ipynb": nb}), "a_1_text.html": ""})}, "cs_1_2026_x.zip", "a"},
		"moodle's folder given": {files{"A_1_assignsubmission_file/walk.ipynb": nb}, "A_1_assignsubmission_file/", "A"},
		"again, late":           {files{"week/a.ipynb": nb, "week/b.ipynb": nb, "late/a.ipynb": nb, "late/c.ipynb": nb}, "week late/", "a,a,b,c"},
		"one late":              {files{"in/a.ipynb": nb, "late/a.ipynb": nb}, "in late", "a,a"},
		"sorted files":          {files{"c/a.ipynb": nb, "c/late/a.ipynb": nb, "c/monday/late/b.ipynb": nb, "c/room 2/d.ipynb": nb, "c/room 2/e.ipynb": nb, "c/friday/": ""}, "c", "a,a,b,d,e"},
		"sorted folders":        {files{"c/monday/a/walk.ipynb": nb, "c/monday/b/walk.ipynb": nb, "c/late/d/walk.ipynb": nb, "c/b/late/walk.ipynb": nb}, "c", "a,b,b,d"},
		"rooms":                 {files{"c/room 1/a/walk.ipynb": nb, "c/room 1/b/walk.ipynb": nb, "c/Hall/d/walk.ipynb": nb, "c/Hall/e/walk.ipynb": nb, "c/f/try 1/walk.ipynb": nb, "c/f/try 2/walk.ipynb": nb}, "c", "a,b,d,e,f,f"},
		"two sheets":            {files{"c/a/knight.ipynb": nb, "c/a/tour.ipynb": nb, "c/b/knight.ipynb": nb, "c/b/tour.ipynb": nb}, "c", "a,a,b,b"},
		"a common start":        {files{"hw.zip": zipped(t, files{"hw3_a.ipynb": nb, "hw3_b.ipynb": nb, "New Li.ipynb": nb})}, "hw.zip", "hw3_a,hw3_b,New Li"},
		"like a sorting":        {files{"c/Monday Okafor/walk.ipynb": nb, "c/ann_late/walk.ipynb": nb}, "c", "ann_late,Monday Okafor"},
		"dated folders":         {files{"c/a/walk_2026_10_05.ipynb": nb, "c/b/walk_2026_11_05.ipynb": nb}, "c", "a,b"},
		"dated files":           {files{"c/walk_2026_10_a.ipynb": nb, "c/walk_2026_10_b.ipynb": nb}, "c", "walk_2026_10_a,walk_2026_10_b"},
		"signed files":          {files{"c/a/a-walk.ipynb": nb, "c/a/a-tour.ipynb": nb, "c/b/mine.ipynb": nb, "c/b/notes.md": ""}, "c", "a,a,b,b"},
		"versions":              {files{"c/a/draft.ipynb": nb, "c/a/final.ipynb": nb, "c/b/walk.ipynb": nb}, "c", "a,a,b"},
		"own folder":            {files{"ann/walk.ipynb": nb, "ann/scratch.ipynb": nb}, "ann/", "ann,ann"},
		"old windows":           {files{"x.zip": zipped(t, files{"\x82\\a.ipynb": nb, "../../b/a.ipynb": nb, "/c\n/a.ipynb": nb})}, "x.zip", "b,c\uFFFD,é"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := strings.Join(class(t, c.tree, strings.Fields(c.args)...), ","); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestEachFaultIsOneStudents(t *testing.T) {
	deep := zipped(t, files{"a.ipynb": nb})
	for range maxDepth {
		deep = zipped(t, files{"inner.zip": deep})
	}
	var large bytes.Buffer // a member that says it is a terabyte, and one with a password
	w := zip.NewWriter(&large)
	_, _ = w.CreateRaw(&zip.FileHeader{Name: "large.ipynb", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	_, _ = w.CreateRaw(&zip.FileHeader{Name: "locked.ipynb", Flags: 1})
	w.Close()
	got := class(t, files{
		"in/a.ipynb": nb, "in/b.ipynb": nb[:20], "in/c/x.pdf": "", "in/c/y.pdf": "", "in/d.zip": "junk", "in/e.zip": deep,
		"in/f.zip": large.String(), "in/g.ipynb": "-> a.ipynb", "in/h/": "",
	}, "in")
	want := []string{
		"a",
		"b | b.ipynb:1: the JSON is cut off",
		"c | x.pdf: it is not a notebook (.ipynb or .md)",
		"d | d.zip: the zip cannot be read: zip: not a valid zip file",
		"e | inner.zip: zips are nested more than 3 deep",
		"f | large.ipynb: it is over the limit of 100 MB",
		"f | locked.ipynb: the zip is protected by a password",
		"g | g.ipynb: it is a link or a device, which is not followed",
		"h | h: it holds no files",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzZip(f *testing.F) {
	f.Add([]byte(zipped(f, files{"a/b.ipynb": nb, "c.zip": zipped(f, files{"d.ipynb": nb})})))
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(class(t, files{"x.zip": "P" + string(data[min(len(data), 1):])}, "x.zip")) == 0 {
			t.Error("the zip got no row")
		}
		if left, _ := os.ReadDir("."); len(left) != 1 {
			t.Errorf("the folder holds %v", left)
		}
	})
}
