package rubric

import (
	"testing"

	"example.com/knightbook/internal/notebook"
)

func TestATitleHasNoTeX(t *testing.T) {
	const source = "## Sum $n^2$ for $5 {#sec-sum}\n\n```go tags=[\"exercise\"]\nfunc f() {}\n%%\nexercise.Check(f)\n```"
	nb, err := notebook.Parse("n.md", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	l, err := Read(nb)
	if err != nil || len(l.Exercises) != 1 {
		t.Fatalf("got %+v, %v", l, err)
	}
	if got, want := l.Exercises[0].Title, "Sum n² for $5"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
