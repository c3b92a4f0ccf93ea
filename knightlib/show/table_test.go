package show

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"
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
		if got := format(c.value, tableDigits); got != c.want {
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

func TestValuesThatDifferStayApart(t *testing.T) {
	for want, rows := range map[string]any{
		"12,345,678.9 12,345,650.25 12,345,678":      []float64{12345678.90, 12345650.25, 12345678},
		"1,700,000,000.001 1,700,000,000.002 3":      []float64{1700000000.001, 1700000000.002, 3},
		"1.00000033 1.00000067":                      []float64{1 + 1e-6/3, 1 + 2e-6/3},
		"2.5000001 2.5000002":                        [][]float64{{2.5000001, 2.5000002}},
		"0.333333 0.333333":                          []float64{1.0 / 3, math.Nextafter(1.0/3, 1)},
		"0.1 0.1000001":                              []float32{0.1, 0.1000001},
		"123,456,789,012,346 1.23457e+20 333,333.33": []float64{123456789012345.67, 123456789e12, 1e6 / 3},
	} {
		if got := strings.Join(strings.Fields(mustTable(t, rows).text()), " "); got != want {
			t.Errorf("the table of %v is %q, want %q", rows, got, want)
		}
	}
}

func TestHeadingsHoldFormulasOnlyWhenAsked(t *testing.T) {
	table := mustTable(t, [][]int{{1, 2}}, Math("$n^2$"), "$n^2$")
	if got := table.html(); !strings.Contains(got, `><span class="kf-math" data-tex="n^2">n²</span></th>`) || !strings.Contains(got, `>$n^2$</th>`) {
		t.Errorf("got %s", got)
	}
	if got, want := table.text(), "n²  $n^2$\n 1      2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFloatIsGroupedAsItIsRounded(t *testing.T) {
	got := mustTable(t, []float64{math.Nextafter(1e4, 0), math.Nextafter(1e5, 0), math.Nextafter(1e6, 0), 5000}).rows
	if want := [][]string{{"10,000"}, {"100,000"}, {"1,000,000"}, {"5,000"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFloatsWithinAValueAreRounded(t *testing.T) {
	type interval struct{ Low, high float64 }
	type node struct {
		Share float64
		Next  *node
	}
	third, loop := 1.0/3, &node{Share: 2.0 / 3}
	loop.Next = loop
	for want, value := range map[string]any{
		"{0.333333 0.666667}":             interval{third, 2 * third},
		"[{0.333333 100,000}]":            []interval{{third, 1e5}},
		"map[9:0.333333 10:0.666667]":     map[int]float64{10: 2 * third, 9: third},
		"[1/3 1.5s 12345 0.333333 <nil>]": []any{big.NewRat(1, 3), 1500 * time.Millisecond, "12345", third, (*big.Rat)(nil)},
		"(0.333333-0.333333i)":            complex(third, -third),
		"0.333333":                        &third,
		"{0.666667 …}":                    loop,
	} {
		if got := mustTable(t, [][]any{{value}}).text(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got, want := mustTable(t, [][]interval{{{2.5000001, 3}}, {{2.5000002, 3}}}).text(), "{2.5000001 3}\n{2.5000002 3}"; got != want {
		t.Errorf("close values read %q, want %q", got, want)
	}
}

func TestAValueWithNothingToRoundReadsAsItPrints(t *testing.T) {
	type key struct{ X, y int }
	for _, value := range []any{
		map[key][]string{{10, 1}: {"a"}, {9, 2}: nil, {9, -1}: {"b", "c"}},
		map[uint8]bool{10: true, 9: false},
		map[string]any{"b": nil, "a": errors.New("no")},
		[2]key{{1, 2}},
		struct{ took time.Duration }{5},
		big.NewFloat(0.5),
	} {
		if got, want := format(value, tableDigits), fmt.Sprint(value); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
