package mathtext

import (
	"strings"
	"testing"
)

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		`mean $nH_n$, not $n^2$`:                      "mean nHₙ, not n²",
		`$\frac{1}{n+1}$ and $\frac 1 2 x$`:           "1/(n+1) and (1/2) x",
		`$1/\sqrt{2\pi t}$, $\sqrt[3]{x}$`:            "1/√(2π t), ³√x",
		`$e^{-x^2/2}$`:                                "e^(−x²/2)",
		`$P(X_t = k \mid \text{not-home})$`:           "P(Xₜ = k | not-home)",
		`$\sum_{k=1}^n \frac{1}{k} \approx \ln n$`:    "∑ₖ₌₁ⁿ 1/k ≈ ln n",
		`$\left(\frac{\sigma^2}{2n}\right)$`:          "(σ²/(2n))",
		`$\binom{n}{k} \hat p \mathbb{E} \unknown$`:   "C(n, k) p̂ E unknown",
		`\$5 for $95\%$, or $6`:                       "$5 for 95%, or $6",
		`$\frac{1}{2}\pi$, $\frac12\sqrt{n}$`:         "(1/2)π, (1/2)√n",
		`$3\frac{1}{2}$, $\frac{a}{b}\frac{c}{d}$`:    "3(1/2), (a/b)c/d",
		`$\frac{n}{2}\ln n + \frac{1}{2}$`:            "(n/2) ln n + 1/2",
		`$5 or $6 for $ x $, \(x^2\)`:                 "$5 or $6 for $ x $, x²",
		`$$\begin{aligned}a \label{b}\end{aligned}$$`: "a",
		`$$x_0$$ and $\$3$`:                           "x₀ and $3",
	} {
		if got := Plain(Mark(text)); got != want {
			t.Errorf("%s reads %q, want %q", text, got, want)
		}
	}
}

func TestHTML(t *testing.T) {
	if got, want := HTML(Mark(`<b> $a<"b"$`)), `&lt;b&gt; <span class="kf-math" data-tex="a&lt;&#34;b&#34;">a&lt;&#34;b&#34;</span>`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if text := `from $5 to $6, \(x\)`; HTML(text) != text || Plain(text) != text {
		t.Errorf("unmarked text became %q", HTML(text))
	}
}

func FuzzHTML(f *testing.F) {
	f.Add(`a $\frac{x^}{\sqrt[<]}$ \$`)
	f.Add("$" + strings.Repeat(`{\frac`, 10_000) + "$")
	f.Fuzz(func(t *testing.T, text string) {
		got := HTML(Mark(text))
		if spans := strings.Count(got, "</span>"); strings.Count(got, "<") != 2*spans || strings.Count(got, `"`) != 4*spans {
			t.Errorf("%q became markup: %s", text, got)
		}
	})
}
