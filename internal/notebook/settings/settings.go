// Package settings reads knightbook.yaml, which lies beside the notebooks of a
// site and says how they are published.
package settings

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/knightbook/internal/notebook/internal/yamldoc"
)

// FileName is the name of the file that holds a site's settings.
const FileName = "knightbook.yaml"

// Settings are a site's. The zero value is that of a folder without the file.
type Settings struct {
	Dir string // the folder of the file

	ID         string // tells the site from others on its host, where readers' browsers keep their work
	Title      string
	URL        string   // where the site will be served; it ends in a slash
	Front      string   // the notebook at the top of the index, from Dir
	Live       bool     // cells can be edited in the page
	Playground bool     // the site has the playground
	Exclude    []string // patterns of notebooks and folders to leave out, from Dir
	Files      []string // patterns of the files that go with every notebook, from Dir
}

// Read returns the settings in dir. If it has none, the error wraps fs.ErrNotExist.
func Read(dir string) (Settings, error) {
	file := filepath.Join(dir, FileName)
	data, err := os.ReadFile(file)
	if err != nil {
		return Settings{}, err
	}
	top, line, err := yamldoc.Parse(string(data))
	if err != nil {
		return Settings{}, fmt.Errorf("%s:%d: %w", file, line, err)
	}
	s := Settings{Dir: dir}
	if top == nil {
		return s, nil
	}
	if top.Kind != yaml.MappingNode {
		return Settings{}, fmt.Errorf("%s:%d: want lines such as \"title: My puzzles\"", file, top.Line)
	}
	seen := make(map[string]bool)
	for pair := range slices.Chunk(top.Content, 2) {
		key, value := pair[0], pair[1]
		err := s.set(key.Value, value)
		if seen[key.Value] {
			err = errors.New("it is set twice")
		}
		if err != nil {
			return Settings{}, fmt.Errorf("%s:%d: %s: %w", file, key.Line, key.Value, err)
		}
		seen[key.Value] = true
	}
	return s, nil
}

func (s *Settings) set(key string, value *yaml.Node) (err error) {
	decode := func(into any, want string) error {
		if value.Decode(into) != nil {
			return errors.New("want " + want)
		}
		return nil
	}
	switch key {
	case "id":
		return decode(&s.ID, "a name of your choice, such as maths-101")
	case "title":
		return decode(&s.Title, "text; put it in quotes")
	case "live":
		return decode(&s.Live, "true or false")
	case "playground":
		return decode(&s.Playground, "true or false")
	case "url":
		if err := decode(&s.URL, "an address"); err != nil || s.URL == "" {
			return err
		}
		u, err := url.Parse(s.URL)
		if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || strings.ContainsAny(s.URL, "?#") {
			return errors.New("want the address of the site's folder, such as https://example.com/puzzles/")
		}
		s.URL = strings.TrimRight(s.URL, "/") + "/"
	case "front":
		if err := decode(&s.Front, "the name of a notebook"); err != nil || s.Front == "" {
			return err
		}
		if s.Front = filepath.FromSlash(strings.ReplaceAll(s.Front, `\`, "/")); !filepath.IsLocal(s.Front) {
			return errors.New("want a notebook in this folder or below it")
		}
		if _, err := os.Stat(s.FrontPath()); err != nil {
			return fmt.Errorf("there is no file %s", s.FrontPath())
		}
	case "exclude":
		s.Exclude, err = yamldoc.Patterns(value)
	case "files":
		s.Files, err = yamldoc.Patterns(value)
	default:
		return errors.New("no such setting; there are id, title, url, front, live, playground, exclude and files")
	}
	return err
}

// FrontPath returns the path of the front page, or "" if there is none.
func (s Settings) FrontPath() string {
	if s.Front == "" {
		return ""
	}
	return filepath.Join(s.Dir, s.Front)
}

// Excludes reports whether a pattern of Exclude matches the file or a folder
// that holds it. A pattern may begin with a slash, as in .gitignore.
func (s Settings) Excludes(file string) bool {
	if len(s.Exclude) == 0 {
		return false
	}
	dir, errDir := filepath.Abs(s.Dir)
	file, errFile := filepath.Abs(file)
	name, err := filepath.Rel(dir, file)
	if errors.Join(errDir, errFile, err) != nil || !filepath.IsLocal(name) {
		return false
	}
	for name = filepath.ToSlash(name); name != "."; name = path.Dir(name) {
		for _, pattern := range s.Exclude {
			if match, _ := path.Match(path.Clean("./"+pattern), name); match {
				return true
			}
		}
	}
	return false
}
