package withhold

import (
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

func TestNearMissesInCodeAreRefused(t *testing.T) {
	for _, line := range []string{
		"// begin solution", "// End solution.", "/// BEGIN SOLUTION (part a)", "// END_SOLUTION", "// EndSolution",
		"// Begin solution here", "// START SOLUTION", "// --- solution starts here ---", "// Start of the solution 2:",
		"// begin solution for part b of exercise 2", "// The solution starts here.", "// BEGIN SOLUTIONS", "// BEGIN SOLUTOIN",
		"// BEGIN HIDDEN", "// end hidden check", "// Solution:", "// hidden tests", "// #region solution", "// begin mark scheme",
		"func f() { // BEGIN SOLUTION", "} // END SOLUTION", "x := 1 // begin solution", "x := secret // SOLUTION",
		"/* BEGIN SOLUTION */", "/* Start solution here */ secret /* Stop solution */", "f(/* BEGIN SOLUTION */ 42)",
		"x = 1 # SOLUTION NO PROMPT", "# HIDDEN", "-- begin solution", "BEGIN SOLUTION",
		"// Start of the model solution.", "// Begin your solution below here.", "// End of the solution to exercise two.", "begin solution", "// BEGIN ANSWER",
		"//| solution: true", "//| tags: [exercise, solution]", "#| classes: hidden",
	} {
		err := strip(book(code("a\n" + line + "\nsecret")))
		if err == nil || !strings.HasPrefix(err.Error(), "n.ipynb: cell 1, line 2: ") {
			t.Errorf("%q: %v", line, err)
		}
	}
}

// Each is read from a Markdown file, whose line 3 the error must name.
func TestNearMissesInMarkdownAreRefused(t *testing.T) {
	fence := func(info string) string { return "```" + info + "\nsecret\n```" }
	region := func(options string) string { return "<!-- #region " + options + " -->\nsecret\n<!-- #endregion -->" }
	for _, text := range []string{
		fence("golang solution"), fence("go solution"), fence("{solution}"), fence("go hidden=true"), fence(`go role="solution"`),
		fence(`go tags=["Solution"]`), fence(`go tags=["solutions"]`), fence(`go tags=["model solution"]`), fence(`go tags=["soluton"]`),
		fence(`go tags=["hiden-check"]`), fence(`go tags=["hiddenTests"]`), fence(`go tags=["hidden"]`), fence(`go tags=["soln-2"]`),
		"   ```go solution\n   secret\n   ```", "> ~~~ solution\n> secret\n> ~~~", "- ```go solution\n  secret\n  ```",
		region("solution"), region("Solution to 2"), "  <!-- #region solution -->", "<!-- solution -->", "<!-- region solution -->",
		"::: {.solution}\nsecret\n:::", "It is <!-- BEGIN SOLUTION -->42<!-- END SOLUTION -->.", "> <!-- BEGIN SOLUTION -->",
		`<div class="box solution">`, "<details><summary>Show the solution</summary>", "**Begin solution**", "# Begin solution code", "## Solution starts here", "=== Begin marking scheme ===",
	} {
		nb, err := notebook.Parse("a.md", []byte("# Title\n\n"+text+"\n\nBye.\n"))
		if err == nil {
			err = strip(nb)
		}
		if err == nil || !strings.HasPrefix(err.Error(), "a.md:3: ") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestOttersBlocksAreRefused(t *testing.T) {
	raw := func(source string) notebook.Cell { return notebook.Cell{Type: notebook.Raw, Source: source} }
	for _, block := range []string{"QUESTION", "SOLUTION", "TESTS"} {
		err := strip(book(raw("# BEGIN "+block), code("secret"), raw("# END "+block)))
		if err == nil || !strings.Contains(err.Error(), "otter") || !strings.Contains(err.Error(), "span cells") {
			t.Errorf("%s: %v", block, err)
		}
	}
}

func TestPlainTextIsNoNearMiss(t *testing.T) {
	captioned := code("x", "resolution", "hide-input", "exercise")
	captioned.Metadata["caption"], captioned.Metadata["jupyter"] = "The hidden knight", map[string]any{"source_hidden": true}
	for _, c := range []notebook.Cell{
		captioned,
		code("// The solution starts from the corner.\n// Begin solution of the system.\nstartSolution()\nend := solution"),
		code("// returns NO SOLUTION if stuck\n// Check the solution\n// Your solution here\n// Hidden reports whether it is.\n//| label: fig-hidden\nconst HIDDEN = 1"),
		code(`fmt.Println("// BEGIN SOLUTION") // as at https://example.com/`),
		prose("## Solution\n\n# SOLUTION\n\nAt the end, the solution is unique. See [it](#solution) or https://example.com/SOLUTION."),
		prose("Start with `<!-- BEGIN SOLUTION -->` or `// BEGIN SOLUTION`"),
	} {
		if nb := book(c); strip(nb) != nil || nb.Cells[0].Source != c.Source {
			t.Errorf("%q with %v: %v", c.Source, c.Metadata, strip(nb))
		}
	}
}

// "// end of hidden layer" has the very form of "// end of hidden part", so it cannot pass.
func TestNearMissSaysHowToReword(t *testing.T) {
	for line, want := range map[string]string{
		"// end of hidden layer":          `// end of "hidden" layer`,
		"x++ // start at the end: hidden": `x++ // start at the end: "hidden"`,
	} {
		if err := strip(book(code(line))); err == nil || !strings.HasSuffix(err.Error(), "put the word in quotes: "+want) {
			t.Errorf("%q: %v", line, err)
		}
		if err := strip(book(code(want))); err != nil {
			t.Error(err)
		}
	}
	if err := strip(book(code("// begin mark scheme"))); err == nil || !strings.HasSuffix(err.Error(), "use another word") {
		t.Error(err)
	}
}

func TestNearMissesInSourceFilesAreRefused(t *testing.T) {
	for name, line := range map[string]string{"start.py": "# begin solution", "fit.R": "# Solution:", "pair.go": `// %% tags=["solution"]`} {
		if _, _, err := StripFile(name, []byte("\n"+line+"\nsecret\n")); err == nil || !strings.HasPrefix(err.Error(), name+":2: ") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
