package gowasm

import (
	"fmt"
	"strings"
	"testing"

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

func TestRunner(t *testing.T) {
	page := testenv.NewPage(t)
	installed, err := Find(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	script, err := installed.Script()
	if err != nil {
		t.Fatal(err)
	}
	program, err := toolchain.ForBrowser(".").BuildPackage(t.Context(), "./testdata/probe")
	if err != nil {
		t.Fatal(err)
	}
	page.OpenHTML(fmt.Appendf(nil, `<meta charset="utf-8"><script>%s</script><script>const program = knightbookGo.compile(%q);%s</script>`,
		script, Pack(program), harness))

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
		{`{args: ["recursion"]}`, "-1|recursion||"},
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
