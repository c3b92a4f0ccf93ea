package live

import (
	"fmt"
	"strconv"
	"testing"

	"example.com/knightbook/internal/test/testenv"
)

func TestFormulasInLiveOutputs(t *testing.T) {
	testenv.Assets(t)
	page := testenv.NewPage(t)
	prose, err := prosePart(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	page.OpenHTML([]byte(`<!doctype html><meta charset="utf-8"><title>Prose</title><script>` + prose.script + `</script>`))
	const shown = `(() => {
		const output = document.createElement("div"), text = %s;
		%s;
		for (const formula of output.querySelectorAll(".katex")) formula.replaceWith("‹" + formula.querySelector("annotation").textContent + "›");
		return output.textContent.trim();
	})()`
	const markdown, markup = "output.innerHTML = knightbookProse.markdown(text)", "output.innerHTML = text; knightbookProse.typeset(output)"
	for _, c := range []struct{ read, text, want string }{
		{markdown, `$a*b*c$ for $5 or $6, not $ x + 1 $`, "‹a*b*c› for $5 or $6, not $ x + 1 $"},
		{markdown, "\\$a, \\\\(y\\\\), `$c$` and <code>$d$</code>", "$a, ‹y›, $c$ and $d$"},
		{markdown, "$$\nq\n- r\n$$", "‹\nq\n- r\n›"},
		{markup, `$h$ for $5 or $6, &lt;b&gt; \(k\) <code>$d$</code>`, "‹h› for $5 or $6, <b> ‹k› $d$"},
	} {
		if got := testenv.Eval[string](page, fmt.Sprintf(shown, strconv.Quote(c.text), c.read)); got != c.want {
			t.Errorf("%q shows %q, want %q", c.text, got, c.want)
		}
	}
	page.CheckClean()
}
