package files

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

// survey prints all that a cell can learn of the listed files.
const survey = `func survey() {
	for _, name := range show.Must(filepath.Glob("../data/*.txt")) {
		fmt.Printf("%s %q\n", name, show.Must(os.ReadFile(name)))
	}
	for _, entry := range show.Must(os.ReadDir("../data")) {
		fmt.Println(entry.Name(), entry.IsDir())
	}
	fmt.Printf("%q\n", show.Must(io.ReadAll(show.Must(os.Open("../data/deep/bytes.bin")))))
	fmt.Printf("%s", show.Must(os.ReadFile("goals.csv")))
}`

const check = `%%
exercise.Check(func() error {
	if !strings.Contains(string(show.Must(os.ReadFile("goals.csv"))), winner()) {
		return errors.New("no such team")
	}
	return nil
})`

const post = "---\njupyter: gonb\nfiles: [goals.csv]\n---\n\n" +
	"```go\n" + survey + "\n```\n\n" +
	"```go\n%%\nn := show.Slider(\"n\", 1, 9, 2)\nsurvey()\nfmt.Println(\"times\", n)\n```\n\n" +
	"```go tags=[\"exercise\"]\nfunc winner() string { return \"nobody\" }\n\n" + check + "\n```\n"

// The cells of post.
const slid, exercise = 3, 4

func TestCellsReadListedFiles(t *testing.T) {
	testenv.Chromium(t)
	dir := t.TempDir()
	for name, text := range map[string]string{
		"posts/post.md": post, "posts/knightbook.yaml": "files: [../data]\n", "posts/goals.csv": "Lions,3\n", "posts/key.csv": "unlisted",
		"data/a b.txt": "</script>\r\n", "data/目標.txt": "é", "data/empty.txt": "", "data/deep/bytes.bin": "\x00\xff",
	} {
		testenv.WriteFile(t, filepath.Join(dir, name), text)
	}
	site := livetest.Publish(t, dir, "posts", "--live")
	r := livetest.NewReader(t, livetest.OnDisk(site))

	// moved makes sure that the page's run finds what the author's did.
	moved := func(r *livetest.Reader) {
		t.Helper()
		r.Visit("post.html")
		_, saved, _ := strings.Cut(r.Output(slid), "../data/")
		testenv.Contains(t, "the saved output", saved, "目標.txt \"é\"", "deep true", "Lions,3", "times 2")
		r.Slide(livetest.Control("n"), 7)
		testenv.Contains(t, "the output in the page", r.Output(slid), strings.Replace(saved, "times 2", "times 7", 1))
	}
	moved(r)

	t.Log("An edited cell finds them too, and no other. What it writes ends with it.")
	const edited = "%%\nfmt.Printf(\"%s\", show.Must(os.ReadFile(\"goals.csv\")))\nos.WriteFile(\"goals.csv\", []byte(\"lost\"), 0o666)\nfmt.Println(os.ReadFile(\"key.csv\"))"
	testenv.Contains(t, "an edited cell", r.RunCell(slid, edited), "Lions,3", "open key.csv: No such file")
	testenv.Contains(t, "the check", r.RunCell(exercise, "func winner() string { return \"Lions\" }\n\n"+check), "Correct.")
	r.WaitDone(1)

	t.Log("The reader's results hold while the files stay the same, and no longer.")
	r.Reload()
	r.WaitDone(1)
	testenv.WriteFile(t, filepath.Join(dir, "posts", "goals.csv"), "Sea Lions,3\n")
	livetest.Publish(t, dir, "posts", "--live")
	r.Reload()
	r.Wait(livetest.Banner + `.innerText.includes("2 cells are out of date")`)
	r.WaitDone(0)
	r.Press(livetest.Banner, "Run them")
	r.WaitDone(1)
	testenv.Contains(t, "the edited cell", r.Output(slid), "Sea Lions,3")
	r.CheckClean()

	t.Log("A page without code has them for its inputs, on a server as on disk.")
	served := livetest.NewReader(t, livetest.Serve(t, livetest.Publish(t, dir, "posts", "--no-code")))
	moved(served)
	served.CheckClean()
}
