package show

import (
	"errors"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"
)

func TestFormat(t *testing.T) {
	for _, c := range []struct {
		value any
		want  string
	}{
		{2026, "2026"}, {-123456, "-123,456"}, {uint64(1 << 63), "9,223,372,036,854,775,808"},
		{0.0062087546, "0.00620875"}, {1e6, "1,000,000"}, {1234567.0, "1,234,567"}, {12345.678, "12,345.7"},
		{1e-9, "1e-09"}, {math.NaN(), "NaN"}, {big.NewRat(4, 2), "2"}, {big.NewInt(10000), "10,000"},
		{(*big.Rat)(nil), ""}, {nil, ""}, {true, "true"}, {errors.New("no"), "no"},
	} {
		if got := format(c.value); got != c.want {
			t.Errorf("format(%#v) = %q, want %q", c.value, got, c.want)
		}
	}
}

func mustTable(t *testing.T, rows any, headings ...string) *table {
	t.Helper()
	tab, err := newTable(reflect.ValueOf(rows), headings)
	if err != nil {
		t.Fatal(err)
	}
	return tab
}

func TestTableTakesEveryKindOfRow(t *testing.T) {
	type row struct {
		A      int
		hidden int
		B      string
	}
	for want, rows := range map[string]any{
		"A  B\n1  x": []*row{{A: 1, hidden: 2, B: "x"}},
		"1  2\n3  4": [][2]int{{1, 2}, {3, 4}},
		"a\nb":       []string{"a", "b"},
		"1/3":        []*big.Rat{big.NewRat(1, 3)},
		"":           []row{},
	} {
		if got := mustTable(t, rows).text(); got != want {
			t.Errorf("the table of %v is %q, want %q", rows, got, want)
		}
	}
}

func TestTableKeepsTextAsText(t *testing.T) {
	got := mustTable(t, [][]any{{"</script><b>", 1}}, "<b>", "n").html()
	if strings.Contains(got, "<b>") || !strings.Contains(got, `"text-align:left">&lt;/script&gt;&lt;b&gt;</td><td style="text-align:right">1<`) {
		t.Errorf("got %s", got)
	}
}

func TestLongTableIsCutWithANote(t *testing.T) {
	got := mustTable(t, make([]int, 2_000_000)).html()
	if n := strings.Count(got, "<tr>"); n != 1000 || !strings.Contains(got, "The first 1000 of 2,000,000 rows.") {
		t.Errorf("got %d rows in %.200s", n, got)
	}
}

func TestRaggedTableIsAnError(t *testing.T) {
	_, err := newTable(reflect.ValueOf([][]int{{1, 2}, {3}}), []string{"a", "b"})
	if want := "show.Table: row 2 has 1 values, but the table has 2 columns"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestThousandsAreMarkedAlikeInAColumn(t *testing.T) {
	got, err := newTable(reflect.ValueOf([][]any{{1999, -1000.5, 0.25}, {2000, 10_000, 20_000}}), []string{"year", "a", "b"})
	if want := [][]string{{"1999", "-1,000.5", "0.25"}, {"2000", "10,000", "20,000"}}; err != nil || !reflect.DeepEqual(got.rows, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
