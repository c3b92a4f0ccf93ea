package reports

import (
	"fmt"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// BenchmarkLongArticle shows whether the time grows in step with the text.
func BenchmarkLongArticle(b *testing.B) {
	for _, n := range []int{500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var text strings.Builder
			for i := range n {
				fmt.Fprintf(&text, "## Part %[1]d\nSee[^%[1]d] @tbl-%[1]d, [this](#part-%[1]d) and [@key].\n\n"+
					"| US$ | CA$ |\n|-|-|\n: Prices {#tbl-%[1]d}\n\n> [!TIP]\n> Text\n\n[^%[1]d]: A note.\n\n", i)
			}
			b.SetBytes(int64(text.Len()))
			b.ReportAllocs()
			for b.Loop() {
				renderWith(b, New(Options{}), siteOf(pageOf("a", prose(text.String()))))
			}
		})
	}
}

// BenchmarkRender shows how the cost grows with the number of cells. Every
// heading is the same, and every formula new.
func BenchmarkRender(b *testing.B) {
	testenv.Assets(b)
	for _, n := range []int{100, 1000, 10_000} {
		var cells []notebook.Cell
		for i := range n / 2 {
			cells = append(cells,
				prose(fmt.Sprintf("## Step\nOn turn $t = %d$ the knight is *somewhere*, as the `Walk` shows.", i)),
				code("%%\nfor i := range 3 {\n\tfmt.Println(i) // a turn\n}", printed("\x1b[32m0\n1\n2\n"), displayed("text/html", chart)))
		}
		site := siteOf(pageOf("a", cells...))
		b.Run(fmt.Sprintf("first/%d", n), func(b *testing.B) {
			for b.Loop() {
				renderWith(b, New(Options{}), site)
			}
		})
		b.Run(fmt.Sprintf("again/%d", n), func(b *testing.B) {
			r := New(Options{})
			r.Prepare(b.Context(), site.Pages[0].Notebook)
			for b.Loop() {
				renderWith(b, r, site)
			}
		})
	}
}
