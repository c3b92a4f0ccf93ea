package dataset

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"example.com/knightbook/knightlib"
)

type sale struct {
	Shop      string
	Units     int
	UnitPrice float64
}

const clean = "Shop,Units,UnitPrice\nCafé,1200,2.5\nInn,-3,1234.125\n"

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var spellings = map[string]string{
	"clean":                 clean,
	"byte order mark":       "\ufeff" + clean,
	"UTF-16":                utf16(unicode.LittleEndian, strings.NewReplacer(",", "\t", "\n", "\r\n").Replace(clean)),
	"big-endian UTF-16":     utf16(unicode.BigEndian, clean),
	"CRLF":                  strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                    strings.ReplaceAll(clean, "\n", "\r"),
	"no last line end":      strings.TrimSpace(clean),
	"sep line":              "sep=|\r\n" + strings.ReplaceAll(clean, ",", "|"),
	"title":                 "The \"best\" shops; 2026,,\n,,\n" + clean,
	"title with open quote": "\"Shops\" of 2026\n" + clean,
	"empty rows":            "\nShop,Units,UnitPrice\n\nCafé,1200,2.5\n , ,\nInn,-3,1234.125\n,,\n,,\n\n",
	"empty columns":         ",Shop,,Units,UnitPrice,,\n,Café,,1200,2.5,,\n,Inn,,-3,1234.125,,\n",
	"empty cells and tabs":  "Shop\tNote\tUnits\tUnitPrice\nCafé\t\t1200\t2.5\nInn\t\t-3\t1234.125\n",
	"rows end in a comma":   "Shop,Units,UnitPrice\nCafé,1200,2.5,\nInn,-3,1234.125,\n",
	"R's row names":         "\"\",\"Shop\",\"Units\",\"UnitPrice\"\n\"1\",\"Café\",1200,2.5\n\"2\",\"Inn\",-3,1234.125\n",
	"other headings":        "\"unit\nprice\",Note, SHOP ,units\n2.5,\"a\n\"\"b\"\"\",Café,1200\n1234.125,1.5,Inn,-3\n",
	"spaces":                "Shop, Units, unit_price\nCafé\u00a0, \"1200\", 2.5 \n Inn, -3, 1234.125\n",
	"English":               "Shop,Units,UnitPrice\nCafé,\"1,200\",2.50\nInn,-3.00,\"1,234.125\"\n",
	"German":                "Shop;Units;UnitPrice\nCafé;1.200;2,5\nInn;-3;1.234,125\n",
	"German with commas":    "Shop,Units,UnitPrice\nCafé,1.200,\"2,5\"\nInn,-3,\"1234,125\"\n",
	"French":                "Shop;Units;UnitPrice\nCafé;1\u202f200;250\u00a0%\nInn;\u22123;1 234,125\n",
	"Swiss":                 "Shop;Units;UnitPrice\nCafé;1’200;2.5\nInn;-3;1'234.125\n",
	"exponents":             "Shop,Units,UnitPrice\nCafé,+1200,25e-1\nInn,-003,1.234125E+03\n",
}

func wantRows[Row any](t *testing.T, text string, want []Row, options ...Option) {
	t.Helper()
	if got, err := parse[Row]([]byte(text), options...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
	}
}

func wantError[Row any](t *testing.T, text, want string, options ...Option) {
	t.Helper()
	if got, err := parse[Row]([]byte(text), options...); got != nil || !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("%q: got %v, %v; want the error %q", text, got, err, want)
	}
}

func TestSpreadsheetsReadAsTheCleanFile(t *testing.T) {
	for name, text := range spellings {
		t.Run(name, func(t *testing.T) { wantRows(t, text, []sale{{"Café", 1200, 2.5}, {"Inn", -3, 1234.125}}) })
	}
}

const head = "Shop,Units,UnitPrice\n"

var faults = map[string]string{
	"":                                "the file is empty",
	",,\n":                            `line 1 has no heading "Shop"`,
	"Title\nShop;Unit;UnitPrice\n":    `line 2 has no heading "Units", only "Shop", "Unit", "UnitPrice"`,
	"a,1,2\n":                         `line 1 has no heading "Shop"`,
	"Shop,Units,UnitPrice,units\n":    `line 1: columns 2 and 4 are both headed "Units"`,
	"Shop,\"Units,UnitPrice\n":        "has a stray or unclosed quote",
	"PK\x03\x04\x14\x00":              `line 1 is not UTF-8 text: save the file as "CSV UTF-8"`,
	"\ufeff" + head + "\rCaf\xe9,1,2": "line 3 is not UTF-8",
	head + "a,,2":                     `line 2, column 2 (Units): "" is a missing value: fill it in, or make the field a *int`,
	head + "a,1,NaN":                  `line 2, column 3 (UnitPrice): "NaN" is a missing value`,
	head + "a,1,Inf":                  `"Inf" is not a number`,
	head + "a,1,$2":                   `"$2" is not a number`,
	head + "a,1,#DIV/0!":              `"#DIV/0!" is not a number`,
	head + "a,1,1 2":                  `"1 2" is not a number`,
	head + "a,1,-":                    `"-" is not a number`,
	head + "a,0x10,2":                 `"0x10" is not a number`,
	head + "a,1.23,2":                 `"1.23" is not a whole number`,
	head + "a,12.000,2":               `"12.000" may have decimals or thousands`,
	"Shop,Units,UnitPrice,Tax\na,1,12.500,\"1,5\"": `"12.500" may have decimals or thousands`,
	head + "a,1,2\nb,-1,2\n,Average,2":             `line 4, column 2: "Average" seems to sum up`,
	head + "a,1.23457E+11,2":                       "has an exponent, so digits may be lost",
	head + "a,9223372036854775808,2":               `line 2, column 2 (Units): "9223372036854775808" is out of the range of int`,
	head + "a,1,1e999":                             "is out of the range of float64",
	head + "\n\"a\nb\",x,2":                        `line 4, column 2 (Units): "x" is not a number`,
	head + "a,1,2\nb,1,2,5":                        `line 3, column 4: "5" has no heading`,
	head + "a,1,2\nb,1":                            "line 3 has 2 cells, but the headings have 3",
	head + "a,1\nb,1":                              "line 2 has 2 cells, but the headings have 3",
	head + "a,1,2\nb,\"1,2\nc,1,2":                 "line 3, column 2 has a stray or unclosed quote",
	head + "a,1,\"1,234\"":                         `line 2, column 3 (UnitPrice): "1,234" may have decimals or thousands`,
	head + "a,1,2.5\nb,1,\"2,5\"":                  `line 3, column 3 (UnitPrice): "2,5" implies a decimal comma, but "2.5" on line 2 implies a decimal point`,
	head + "a,1,2\nb,2,2\nTotal:,3,":               `line 4, column 1: "Total:" seems to sum up the rows above`,
	"Shop;Units;UnitPrice\na;1;1.234":              `"1.234" may have decimals or thousands`,
	"Shop\tUnits\tUnitPrice\na\t1,000\t2":          `"1,000" may have decimals or thousands`,
	"Shop,Units,UnitPrice,Note\na,1,2,\nb,1,2,5,":  "line 3 has 5 cells, but the headings have 4",
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for text, want := range faults {
		wantError[sale](t, text, want)
	}
}

func TestDecimalMark(t *testing.T) {
	const both = "Shop;Units;UnitPrice\na;1;1.234\nb;2;1,234\n"
	wantRows(t, both, []sale{{"a", 1, 1.234}, {"b", 2, 1234}}, DecimalPoint)
	wantRows(t, both, []sale{{"a", 1, 1234}, {"b", 2, 1.234}}, DecimalComma)
	wantRows(t, both+"c;3;0,125", []sale{{"a", 1, 1234}, {"b", 2, 1.234}, {"c", 3, 0.125}})
	wantRows(t, head+`1.2,"1,234",1.234`, []sale{{"1.2", 1234, 1.234}})
	wantError[sale](t, clean, `"2.5" implies a decimal point, but ReadCSV was told of a decimal comma`, DecimalComma)
	wantError[sale](t, clean, "the option must be either", DecimalPoint, DecimalComma)
	wantError[sale](t, clean, "the option must be either", 0)

	type height struct{ Height float64 }
	wantRows(t, "Height\n1,5\n2\n", []height{{1.5}, {2}})
	wantError[height](t, "Height\n1.625\n", "may have decimals or thousands")
	wantError[height](t, "Height\n1,625\n", "may have decimals or thousands")
}

func TestRowsThatAreNoFault(t *testing.T) {
	wantRows(t, head, []sale{})
	wantRows(t, head+"Total,1,2\nShell,2,2\nTotal,5,2", []sale{{"Total", 1, 2}, {"Shell", 2, 2}, {"Total", 5, 2}})
	wantRows(t, head+",1,7%", []sale{{"", 1, 0.07}})
}

func TestAnEmptyRowOfOneColumnIsAMissingValue(t *testing.T) {
	const text = "Age\n7\n\n\"\"\n9\n\n"
	wantRows(t, text, []struct{ Age *int }{{new(7)}, {nil}, {nil}, {new(9)}})
	wantError[struct{ Age int }](t, text, `line 3, column 1 (Age): "" is a missing value`)
}

func TestKindsOfField(t *testing.T) {
	type base struct{ Won bool }
	type all struct {
		base
		Day     time.Time
		Score   *float64 `csv:"Score (%)"`
		Host    netip.Addr
		Age     uint8
		Ignored []int `csv:"-"`
	}
	const headings = "won,day,score (%),host,age\n"
	host, day := netip.MustParseAddr("192.0.2.1"), time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC)
	wantRows(t, headings+"TRUE,2026-01-31,0,192.0.2.1,255\nNo,2026-01-31 09:30,,192.0.2.1,0\nt,2026/1/31,#N/A,192.0.2.1,1", []all{
		{base{true}, day, new(0.0), host, 255, nil},
		{base{false}, day.Add(570 * time.Minute), nil, host, 0, nil},
		{base{true}, day, nil, host, 1, nil},
	})
	for cells, want := range map[string]string{
		"maybe,2026-01-31,0,192.0.2.1,1": `column 1 (won): "maybe" is neither true nor false`,
		",2026-01-31,0,192.0.2.1,1":      `column 1 (won): "" is a missing value`,
		"1,01/02/2026,0,192.0.2.1,1":     `column 2 (day): "01/02/2026" is not a date such as 2026-01-31`,
		"1,2026-01-31,0,x,1":             `column 4 (host): "x" is no netip.Addr`,
		"1,2026-01-31,0,192.0.2.1,256":   `column 5 (age): "256" is out of the range of uint8`,
	} {
		wantError[all](t, headings+cells, want)
	}
}

func TestNoFieldIsLeftAtZero(t *testing.T) {
	wantError[int](t, clean, "a row must be a struct")
	wantError[struct{}](t, clean, "has no field to fill")
	wantError[struct{ Shop, units string }](t, clean, "the field units cannot be filled: begin its name with a capital")
	wantError[struct{ Units []int }](t, clean, "a cell holds no []int")
	wantError[struct {
		Shop  string
		Other string `csv:"Shop"`
	}](t, clean, "needs a column of its own")
	wantError[struct {
		Units int `csv:",omitempty"`
	}](t, head+"a,,1", "is a missing value")
}

func TestFilesThatAreNotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	if _, err := ReadCSV[sale](path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, maxBytes+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadCSV[sale](path); !errors.Is(err, knightlib.ErrLimit) {
		t.Errorf("a large file: %v", err)
	}
}

// The numbers are written by x/text, from Unicode's data on each locale.
func TestLocalesReadBackOrAreRefused(t *testing.T) {
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	const files = 3000
	for range files {
		locale := []string{"en", "de", "fr", "de-CH", "sv", "pt-BR"}[random.IntN(6)]
		printer := message.NewPrinter(language.MustParse(locale))
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma, w.UseCRLF = []rune(",;\t")[random.IntN(3)], random.IntN(2) == 0
		records, decimals := [][]string{{"Shop", "Units", "Unit price"}}, 1+random.IntN(4)
		var want []sale
		for range 1 + random.IntN(4) {
			s := sale{Shop: []string{"a", "a, b; c", "\"a\"\nb", "1,5"}[random.IntN(4)], Units: int(random.NormFloat64() * 1e5)}
			s.UnitPrice, _ = strconv.ParseFloat(fmt.Sprintf("%.*f", decimals, random.NormFloat64()*1000), 64)
			want, records = append(want, s), append(records, []string{s.Shop, printer.Sprintf("%d", s.Units), printer.Sprintf("%.*f", decimals, s.UnitPrice)})
		}
		if err := w.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		got, err := parse[sale]([]byte(text.String()))
		if err == nil {
			read++
		} else if decimals == 3 && strings.Contains(err.Error(), "may have decimals or thousands") {
			mark := map[string]Option{"0.5": DecimalPoint, "0,5": DecimalComma}[printer.Sprintf("%.1f", 0.5)]
			got, err = parse[sale]([]byte(text.String()), mark)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s, %q: got %v, %v; want %v", locale, text.String(), got, err, want)
		}
	}
	if read < files*9/10 {
		t.Errorf("only %d of %d files were read with no option", read, files)
	}
}

// A file is refused at a line, or its rows survive being written cleanly.
func FuzzParse(f *testing.F) {
	for _, text := range spellings {
		f.Add([]byte(text))
	}
	for text := range faults {
		f.Add([]byte(text))
	}
	placed := regexp.MustCompile(`^(line [1-9]|the file is empty)`)
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, err := parse[sale](data)
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		text := head
		for _, r := range rows {
			text += fmt.Sprintf("\"%s\",%d,%v\n", strings.ReplaceAll(r.Shop, `"`, `""`), r.Units, r.UnitPrice)
		}
		wantRows(t, text, rows)
	})
}

// Whatever Go reads as a decimal number is read alike, and swapping the marks swaps the reading.
func FuzzNumber(f *testing.F) {
	for _, cell := range []string{"1", "-.5", "5.", "1e-3", "1,234.5", "12 %", "1_0", "1.2.3", "1e"} {
		f.Add(cell)
	}
	swap := strings.NewReplacer(".", ",", ",", ".")
	f.Fuzz(func(t *testing.T, cell string) {
		n, ok := parseNumber(cell, DecimalPoint)
		if swapped, also := parseNumber(swap.Replace(cell), DecimalComma); also != ok || ok && swapped != n {
			t.Fatalf("with a point %v, %t; with a comma %v, %t", n, ok, swapped, also)
		}
		if strings.Trim(cell, "0123456789+-.eE") != "" {
			return
		}
		want, err := strconv.ParseFloat(cell, 64)
		if got, _ := strconv.ParseFloat(n.float(), 64); ok == errors.Is(err, strconv.ErrSyntax) || err == nil && got != want {
			t.Fatalf("got %v, %t; want %v, %v", n, ok, want, err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	data := []byte(head + strings.Repeat("Rovers,1200,2.5\n", 1_000_000))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := parse[sale](data); err != nil {
			b.Fatal(err)
		}
	}
}
