package gowasm

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/cell/wasm"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/internal/toolchain"
)

// harness runs the probe on one runner, and stops it once it says "looping".
const harness = `
const runner = new knightbookGo.Runner({"/shared": new TextEncoder().encode("abc")});
async function probe(job) {
	const stop = new AbortController();
	let log = "";
	const ending = await runner.run(await program, job, (output) => {
		log += output.text ?? JSON.stringify(output.display);
		if (output.text === "looping") stop.abort();
	}, stop.signal);
	const files = Object.values(ending.files).map((bytes) => new TextDecoder().decode(bytes));
	return [ending.status, ending.cause ?? "", files, log.length > 5000 ? log.length : log].join("|");
}`

// open returns a page that has the harness and a program.
func open(t *testing.T, build func(toolchain.Toolchain) ([]byte, error)) *testenv.Page {
	page := testenv.NewPage(t)
	installed, err := Find(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	script, err := installed.Script()
	if err != nil {
		t.Fatal(err)
	}
	program, err := build(toolchain.ForBrowser("."))
	if err != nil {
		t.Fatal(err)
	}
	page.OpenHTML(fmt.Appendf(nil, `<meta charset="utf-8"><script>%s</script><script>const program = knightbookGo.compile(%q);%s</script>`,
		script, Pack(program), harness))
	return page
}

func TestRecursion(t *testing.T) {
	const deep = "../../cell/wasm/testdata/deep"
	page := open(t, func(tools toolchain.Toolchain) ([]byte, error) {
		path := filepath.Join(t.TempDir(), "deep.wasm")
		if _, err := tools.Go(t.Context(), "build", "-o", path, deep); err != nil {
			return nil, err
		}
		return wasm.Deepen([]byte(testenv.ReadFile(t, path)), "main.")
	})
	native, err := exec.Command("go", "run", deep, "100000").CombinedOutput()
	if got := testenv.Eval[string](page, `probe({args: ["100000"]})`); err != nil || got != "0|||"+string(native) {
		t.Errorf("in the browser: %s\noutside it: %s%v", got, native, err)
	}
	for _, job := range []string{`{args: ["50000", "resting"], memory: 2 ** 26}`, `{args: ["300000", "twice"], memory: 3 * 2 ** 26}`} {
		if got := testenv.Eval[string](page, "probe("+job+")"); got != "0|||" {
			t.Errorf("%s gave %s", job, got)
		}
	}
	for _, name := range []string{"endless", "bare"} {
		// The stack does not count as memory, and leaves little behind as it grows.
		got := testenv.Eval[string](page, fmt.Sprintf(`program.then((p) => runner.run(p, {args: ["0", %q], memory: 2 ** 26})).then((ending) => ending.message)`, name))
		testenv.Contains(t, name, got, "does "+name+" call itself without end?")
	}
}

func TestRunner(t *testing.T) {
	page := open(t, func(tools toolchain.Toolchain) ([]byte, error) {
		return tools.BuildPackage(t.Context(), "./testdata/probe")
	})

	// Every length of the last group, and a group of zeros, which Ascii85 shortens.
	for n := range 9 {
		data := []byte("\xff\x00<\"&>\\ünï"[:n])
		got := testenv.Eval[string](page, fmt.Sprintf(`knightbookGo.unpack("%s").then((bytes) => "[" + bytes.join(" ") + "]")`, Pack(data)))
		if got != fmt.Sprintf("%d", data) {
			t.Errorf("%v was unpacked as %s", data, got)
		}
	}

	// They share a runner, so each also shows that it outlived the one before.
	for _, c := range []struct{ job, want string }{
		{`{args: ["loop"]}`, "-1|stopped||looping"},
		{`{args: ["flood"]}`, "-1|output||2000000"},
		{`{args: ["displays"]}`, "-1|output||20000"},
		{`{args: ["memory"]}`, "-1|memory||"},
		{`{args: ["deadlock"]}`, "2|||fatal error: all goroutines are asleep - deadlock!"},
		{`{args: ["files"], take: ["/work/a/new"]}`, "0||aXc|aXc open absent: No such file or directory [d b/ - new]"},
		{`{args: ["read"]}`, "0|||abc true"},
		{`{args: ["echo"], stdin: "in", env: {WORD: "env"}}`, `3|||in env{"n":1}é`},
	} {
		if got := testenv.Eval[string](page, "probe("+c.job+")"); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s gave %q, want %q", c.job, got, c.want)
		}
	}
	page.CheckClean()
}
