package notebook

import (
	"slices"
	"testing"
)

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		source, rest string
		want         []Option
	}{
		{"//| label: fig-a\n%%\nf()", "%%\nf()", []Option{{"label", "fig-a"}}},
		{"%% -n 3\n// | fig-cap: \"A \\\"b\\\": $\\alpha$\"\r\nf()", "%% -n 3\nf()", []Option{{"fig-cap", `A "b": $\alpha$`}}},
		{"#| tbl-cap: 'It''s'\ndf", "df", []Option{{"tbl-cap", "It's"}}},
		{"s := `\n//| label: fig-a\n`", "s := `\n//| label: fig-a\n`", nil},
		{"%%writefile a.go\n//| label: fig-a", "%%writefile a.go\n//| label: fig-a", nil},
	} {
		cell := Cell{Type: Code, Source: c.source}
		if got, rest := cell.Options(); !slices.Equal(got, c.want) || rest != c.rest {
			t.Errorf("%q has the options %q and the rest %q", c.source, got, rest)
		}
	}
}

func TestLabel(t *testing.T) {
	cell := Cell{Type: Code, Source: "//| label: fig-a\n//| label: tbl-t\n//| label: fig-b\n//| label: fig-../x\n"}
	got := []string{cell.Label(FigureLabel, 0), cell.Label(FigureLabel, 1), cell.Label(FigureLabel, 2), cell.Label(TableLabel, 0), new(Cell).Label(TableLabel, 0)}
	if want := []string{"fig-a", "fig-b", "fig-b-2", "tbl-t", ""}; !slices.Equal(got, want) {
		t.Errorf("the labels are %q, want %q", got, want)
	}
}
