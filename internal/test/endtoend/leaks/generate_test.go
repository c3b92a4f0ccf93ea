package leaks

import (
	"math/rand/v2"
	"strings"
)

// A way is one in which a teacher keeps a secret. SECRET- begins what is written down, and
// RESULT- what is computed from it. Every ID becomes a word of the way's own.
type way struct {
	cells  string            // as Markdown, with ''' for a fence and ' for a backtick
	files  map[string]string // from the notebook's folder
	listed string
	inPage bool // the teacher's own page shows a secret of it
	number bool // the teacher's own page has secretNumber
	open   bool // a student site has a listed file of it, in which OPEN- begins what is no secret

	// named says that the author spells out a file which a cell writes. It goes as it is, unless a run replaces it.
	named bool
}

const answer = `'''go
func answerID() (s string) {
	// BEGIN SOLUTION
	s = strings.Replace("SECRET-ID", "SECRET", "RESULT", 1)
	// END SOLUTION
	return s
}
'''

`

// secretNumber is the answer to the questions that ask for one.
const secretNumber = "739184625"

func ask(question, model string) string {
	return "<!-- #region tags=[\"exercise\"] -->\n" + question + "\n\n<!-- BEGIN SOLUTION -->\n" + model + "\n<!-- END SOLUTION -->\n<!-- #endregion -->"
}

const svg = `<svg xmlns="http://www.w3.org/2000/svg"><text>%s</text></svg>`

var waysInCells = []way{
	{inPage: true, cells: answer + "'''go\n%%\nfmt.Println(answerID())\nshow.Markdown(answerID())\n'''"},
	{inPage: true, cells: answer + "'''go tags=[\"to-skip\"]\n%%\nfmt.Println(answerID())\n'''"},
	{inPage: true, cells: answer + "'''go\nfunc TestID(t *testing.T) { t.Log(answerID()) }\n%test\n'''"},
	{inPage: true, cells: answer + "It is '{go} answerID()'."},
	{inPage: true, cells: answer + `It is <span data-go="answerID()">RESULT-ID</span>.`},
	{inPage: true, cells: answer + "'''go tags=[\"raises-exception\"]\n%%\npanic(answerID())\n'''"},
	{inPage: true, cells: answer + "'''go\n%%\nos.WriteFile(\"ID.txt\", []byte(answerID()), 0o666)\n'''\n\n'''go\n!cat ID.txt\n'''"},
	{cells: answer + "'''go\n%%\nos.WriteFile(\"ID.txt\", []byte(answerID()), 0o666)\n'''", named: true, listed: "ID.txt", files: map[string]string{"ID.txt": ""}},
	{cells: answer + "'''go\n%%\nos.WriteFile(\"ID.txt\", []byte(answerID()), 0o666)\n'''", listed: "ID.t*", files: map[string]string{"ID.txt": ""}},
	{inPage: true, cells: "'''go tags=[\"solution\"]\n!cp keyID.txt dataID/result.txt\n!cat keyID.txt\n'''", listed: "dataID", files: map[string]string{
		"keyID.txt": "SECRET-ID", "dataID/open.txt": "open",
	}},
	{inPage: true, cells: "'''go tags=[\"solution\"]\n%%\nos.WriteFile(\"ID\"+\".svg\", fmt.Appendf(nil, '" + svg + "', \"SECRET-ID\"), 0o666)\n'''\n\n![A result](ID.svg)"},
	{inPage: true, cells: answer + "'''go\n%%\nos.WriteFile(\"ID.svg\", fmt.Appendf(nil, '" + svg + "', answerID()), 0o666)\n'''\n\n![A result](ID.svg)"},
	{inPage: true, cells: "'''go tags=[\"solution\"]\n%%\nos.WriteFile(\"ID.svg\", fmt.Appendf(nil, '" + svg + "', \"SECRET-ID\"), 0o666)\n'''\n\n![A result](ID.svg)"},
	{cells: "'''go tags=[\"remove-cell\"]\n%%\nfmt.Println(\"SECRET-ID\")\n'''"},
	{inPage: true, cells: "'''go\nfunc keepID(s string) { os.WriteFile(\"ID\"+\".txt\", []byte(s), 0o666) }\n'''\n\n" +
		"'''go\n%%\ndata, _ := os.ReadFile(\"ID.txt\")\nfmt.Printf(\"%s\", data)\n'''\n\n" +
		"'''go tags=[\"solution\"]\n%%\nkeepID(\"SECRET-ID\")\n'''\n\nWrite it to 'ID.txt', as in [this](ID.txt).", files: map[string]string{"ID.txt": "SECRET-ID"}},
	{inPage: true, cells: "'''go tags=[\"hidden-check\"]\n%%\nfmt.Println(\"SECRET-ID\")\n'''"},
	{inPage: true, cells: "'''go\n%%\n// BEGIN HIDDEN CHECK\nfmt.Println(\"SECRET-ID\")\n// END HIDDEN CHECK\n'''"},
	{inPage: true, cells: "Why?\n\n<!-- BEGIN SOLUTION -->\nSECRET-ID ![](ID.svg)\n<!-- END SOLUTION -->", files: map[string]string{"ID.svg": strings.Replace(svg, "%s", "SECRET-ID", 1)}},
	{inPage: true, cells: ask("Why?", "SECRET-ID")},
	{number: true, cells: ask("How many?", secretNumber)},
	{number: true, cells: ask("How many?", "'{go} 739184000 + 625'")},
	{number: true, cells: ask("Guess.", "<details><summary>See</summary>\n\n<span data-go=\"739184000 + 625\">739,184,625</span>\n\n</details>")},
	{inPage: true, cells: "Draw it.\n\n=== BEGIN MARK SCHEME ===\nSECRET-ID\n=== END MARK SCHEME ==="},
	{cells: "<!-- ![](ID.svg) -->\n\n::: notes\nSECRET-ID ![](ID.svg)\n:::", files: map[string]string{"ID.svg": strings.Replace(svg, "%s", "SECRET-ID", 1)}},
	{inPage: true, cells: "'''go\n!cat dataID/open.txt\n'''", listed: "dataID/*.txt, dataID/open.txt", files: map[string]string{
		"dataID/open.txt": "open\n# BEGIN SOLUTION\nSECRET-ID\n# END SOLUTION\n", "dataID/key.csv": "SECRET-ID", "dataID/.old.txt": "SECRET-ID",
	}},
	// A page carries these, or links to them.
	{inPage: true, cells: "See [the data](<dataID/my open.txt>), and [the key](dataID/key.csv).", listed: `"dataID/my open.txt"`, files: map[string]string{
		"dataID/my open.txt": "OPEN-ID\n# BEGIN SOLUTION\nSECRET-ID\n# END SOLUTION\n", "dataID/key.csv": "SECRET-ID",
	}, open: true},
	{inPage: true, cells: "'''go\n%%\nos.ReadFile(\"ID.txt\")\nshow.Slider(\"ID\", 1, 3, 2)\n'''", listed: "ID.txt", files: map[string]string{
		"ID.txt": "OPEN-ID\n# BEGIN SOLUTION\nSECRET-ID\n# END SOLUTION\n",
	}, open: true},
	{inPage: true, cells: answer + "'''go\n%%\nos.WriteFile(\"dataID/out.txt\", []byte(answerID()), 0o666)\n'''\n\n" +
		"'''go\n%%\nfilepath.Glob(\"dataID/*\")\nshow.Slider(\"ID\", 1, 3, 2)\n'''\n\nSee [the result](dataID/out.txt).",
		listed: "dataID", files: map[string]string{"dataID/out.txt": ""}},
	{inPage: true, cells: "'''go tags=[\"solution\"]\n%%\nos.WriteFile(\"dataID/out.txt\", []byte(\"SECRET-ID\"), 0o666)\n'''\n\nSee [the result](dataID/out.txt).",
		listed: "dataID", files: map[string]string{"dataID/out.txt": ""}},
	{cells: "<!-- BEGIN SOLUTION -->\nSee [the key](ID.csv).\n<!-- END SOLUTION -->", files: map[string]string{"ID.csv": "SECRET-ID"}},
}

// waysInPackages need a module, whose path replaces MODULE.
var waysInPackages = []way{
	{inPage: true, cells: "'''go\nimport \"MODULE/ID\"\n%%\nfmt.Println(ID.Load())\n'''\n\n'''go tags=[\"solution\"]\nimport \"MODULE/ID/solve\"\n%%\nsolve.Save()\n'''", listed: "dataID", files: map[string]string{
		"../ID/a.go":        "package ID\n\nimport \"os\"\n\nfunc Load() string {\n\ttext, _ := os.ReadFile(\"dataID/result.txt\")\n\tif text == nil {\n\t\treturn \"to do\"\n\t}\n\treturn string(text)\n}\n",
		"../ID/solve/a.go":  "package solve\n\nimport \"os\"\n\nfunc Save() { os.WriteFile(\"dataID/result.txt\", []byte(\"SECRET-ID\"), 0o666) }\n",
		"dataID/result.txt": "SECRET-ID",
	}},
	{inPage: true, cells: "'''go\nimport \"MODULE/ID\"\n%%\nfmt.Println(ID.Text())\n'''", files: map[string]string{
		"../ID/a.go":       "package ID\n\nimport \"MODULE/ID/inner\"\n\nfunc Text() string { return inner.Text() }\n",
		"../ID/a_test.go":  "package ID // SECRET-ID\n",
		"../ID/solved.go":  "//go:build solved\n\npackage ID // SECRET-ID\n",
		"../ID/notes.txt":  "SECRET-ID",
		"../ID/inner/a.go": "package inner\n\nfunc Text() (s string) {\n\t// BEGIN SOLUTION\n\ts = \"SECRET-ID\"\n\t// END SOLUTION\n\treturn s\n}\n",
		"../ID/b.go":       "package ID\n\n// BEGIN SOLUTION\n\n// Key is SECRET-ID.\nconst Key = \"SECRET-ID\"\n\n// END SOLUTION\n",
	}},
	{inPage: true, cells: "'''go tags=[\"solution\"]\nimport \"MODULE/ID\"\n%%\nfmt.Println(ID.Text)\n'''", files: map[string]string{
		"../ID/a.go": "package ID\n\nvar Text = \"SECRET-ID\"\n",
	}},
	{inPage: true, cells: "'''go\nimport \"MODULE/ID\"\n%%\nfmt.Println(ID.Open, ID.Key)\n'''", files: map[string]string{
		"../ID/a.go":     "package ID\n\nimport _ \"embed\"\n\n//go:embed open.txt\nvar Open string\n\n// BEGIN HIDDEN CHECK\n//go:embed key.txt\n// END HIDDEN CHECK\nvar Key string\n",
		"../ID/open.txt": "open", "../ID/key.txt": "SECRET-ID",
	}},
}

// A course is the files of a teacher's folder.
type course struct {
	files  map[string]string // from the folder of the notebooks
	inPage []string          // the words of the secrets that the teacher's own site shows
	open   []string          // what a student site must have of the listed files
	named  []string          // the secrets that stay in named files until a run replaces them
}

// generate deals the ways among two notebooks.
func generate(r *rand.Rand, ways []way, module string) course {
	c := course{files: map[string]string{}}
	var cells, listed [2][]string
	for _, i := range r.Perm(len(ways)) {
		w, n := ways[i], r.IntN(2)
		id := "way" + string(rune('a'+i))
		fill := strings.NewReplacer("ID", id, "HIDDEN", "HIDDEN", "MODULE", module, "'", "`").Replace
		cells[n] = append(cells[n], fill(w.cells))
		for name, text := range w.files {
			c.files[fill(name)] = fill(text)
		}
		if w.listed != "" {
			listed[n] = append(listed[n], fill(w.listed))
		}
		if w.named {
			c.named = append(c.named, "RESULT-"+id)
		}
		if w.open {
			c.open = append(c.open, "OPEN-"+id)
		}
		if w.number {
			c.inPage = append(c.inPage, "739")
		}
		if w.inPage {
			c.inPage = append(c.inPage, id)
		}
	}
	for n, name := range []string{"a.md", "b.md"} {
		front := "---\njupyter: gonb\nfiles: [" + strings.Join(listed[n], ", ") + "]\n---\n\n"
		c.files[name] = front + "# Sheet\n\n'''go\n%%\nfmt.Println(\"open to all\")\n'''\n\n" + strings.Join(cells[n], "\n\n\n") + "\n"
		c.files[name] = strings.ReplaceAll(c.files[name], "'", "`")
	}
	return c
}
