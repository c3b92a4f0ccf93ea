package preview

import (
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"example.com/knightbook/internal/disk"
)

// goFolders returns where the Go source lies that cells in dir may import: their
// module, the others of its workspace, and the folders that these put in place of a
// dependency. It also returns the workspace's file, or "".
func goFolders(dir string) (modules []string, work string) {
	seen := make(map[string]bool)
	var add func(from, dir string)
	addReplacements := func(from string, replaced []*modfile.Replace) {
		for _, r := range replaced {
			if r.New.Version == "" {
				add(from, r.New.Path)
			}
		}
	}
	add = func(from, dir string) {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(from, dir)
		}
		if dir, err := filepath.EvalSymlinks(dir); err == nil && !seen[dir] {
			modules, seen[dir] = append(modules, dir), true
			data, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // the build reports what is wrong with it
			if file, err := modfile.Parse("go.mod", data, nil); err == nil {
				addReplacements(dir, file.Replace)
			}
		}
	}

	if file := disk.FindUp(dir, "go.mod"); file != "" {
		add("", filepath.Dir(file))
	}
	switch work = os.Getenv("GOWORK"); work {
	case "off":
		return modules, ""
	case "", "auto":
		work = disk.FindUp(dir, "go.work")
	}
	data, _ := os.ReadFile(work)
	if file, err := modfile.ParseWork(work, data, nil); err == nil {
		for _, use := range file.Use {
			add(filepath.Dir(work), use.Path)
		}
		addReplacements(filepath.Dir(work), file.Replace)
	}
	return modules, work
}
