package settings

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func read(t *testing.T, text string) (Settings, error) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{FileName: text, "intro.md": ""} {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Read(".")
}

func TestRead(t *testing.T) {
	all := Settings{".", "maths-101", "1984", "https://example.com/p/", "intro.md", true, true, []string{"drafts"}, []string{"a.csv", "data/*.txt"}}
	const text = "id: maths-101\ntitle: 1984\nurl: https://example.com/p\nfront: intro.md\nlive: yes\nplayground: true\nexclude: drafts\nfiles: [a.csv, data/*.txt]\n"
	for text, want := range map[string]Settings{
		text: all,
		"\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"): all,
		"":                              {Dir: "."},
		"---\n# nothing yet\n":          {Dir: "."},
		"title:\nurl:\nlive:\nexclude:": {Dir: "."},
	} {
		if got, err := read(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestFaultsHaveALine(t *testing.T) {
	for text, want := range map[string]string{
		"live: true\ntitle: a: b":  "2: invalid YAML: mapping values are not allowed in this context; put text that holds a colon in quotes",
		"title: a\n\ntitel: b":     "3: titel: no such setting",
		"title: a\ntitle: b":       "2: title: it is set twice",
		"live: perhaps":            "1: live: want true or false",
		"url: example.com":         "1: url: want the address",
		"front: ../intro.md":       "1: front: want a notebook in this folder",
		"front: none.md":           "1: front: there is no file none.md",
		"exclude: ['[']":           `1: exclude: "[": syntax error`,
		"title = 'in TOML's form'": "1: want lines such as",
	} {
		if _, err := read(t, text); err == nil || !strings.HasPrefix(err.Error(), FileName+":"+want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestExcludes(t *testing.T) {
	for pattern, want := range map[string]bool{
		"drafts": true, "drafts/": true, "./drafts": true, "/drafts": true, "drafts/*.md": true, "draft": false, "a.md": false,
	} {
		if got := (Settings{Dir: "site", Exclude: []string{pattern}}).Excludes("site/drafts/a.md"); got != want {
			t.Errorf("%q: got %t", pattern, got)
		}
	}
}
