package figure

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// savedFigures returns figures as a Knightbook that wrote the format saved them.
func savedFigures(t testing.TB, version int) []Element {
	markup, err := os.ReadFile(fmt.Sprintf("testdata/format-%d.html", version))
	if err != nil {
		t.Fatal(err)
	}
	found := Find(string(markup))
	if n := strings.Count(string(markup), "</knight-figure>"); len(found) != n || n == 0 {
		t.Fatalf("found %d of %d figures", len(found), n)
	}
	return found
}

func TestSavedFiguresAreReadWhole(t *testing.T) {
	for version := 1; version <= Version; version++ {
		for _, saved := range savedFigures(t, version) {
			d, err := Decode([]byte(saved.JSON))
			if err != nil {
				t.Fatal(err)
			}
			if again, _ := json.Marshal(d); string(again) != saved.JSON || d.Version != version {
				t.Errorf("a figure of format %d came back as format %d:\n%s\nwas\n%s", version, d.Version, again, saved.JSON)
			}
		}
	}
}

func TestFind(t *testing.T) {
	element, err := (&Document{Description: "</script></knight-figure>"}).HTML("a < b", nil)
	if err != nil {
		t.Fatal(err)
	}
	markup := "</knight-figure><knight-figure>no data</knight-figure><knight-figure>open" + element + "<p>" + element + "<knight-figure>"
	found := Find(markup)
	if len(found) != 2 {
		t.Fatalf("found %+v", found)
	}
	for _, e := range found {
		if markup[e.Start:e.End] != element || e.Caption != "a &lt; b" || !json.Valid([]byte(e.JSON)) {
			t.Errorf("found %+v", e)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	panel := func(fields string) string { return `{"version":1,"panels":[{` + fields + `}]}` }
	for data, want := range map[string]string{
		`{"version":99,"panels":"other"}`: "format 99",
		`null`:                            "no version",
		`{"version":1`:                    "unexpected end",
		`{"version":1}`:                   "no panels",
		`{"version":1,"slider":{"steps":[1],"start":1},"panels":[{}]}`: "slider is damaged",
		panel(`"kind":"pie"`):                  `unknown kind "pie"`,
		panel(`"kind":"chart","frames":[[0]]`): "names a layer that is not there",
		panel(`"kind":"chart","layers":[{"kind":"histogram","edges":[[1,2]]}]`):           "bins are damaged",
		panel(`"kind":"diagram","frames":[[]]`):                                           "has no board",
		panel(`"kind":"diagram","layers":[{"kind":"board"}],"frames":[[0]]`):              "window is missing",
		panel(`"layers":[{"squares":[0,0,1]}]`):                                           "squares is damaged",
		panel(`"layers":[{"squares":[0,0,1,2000000]},{"masked":[0,0,1,2000000]}]`):        "too large",
		panel(`"layers":[{"squares":[0,0,1,1,0,0,1,9223372036854775807],"kind":"heat"}]`): "too large",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", data, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, saved := range savedFigures(f, Version) {
		f.Add(saved.JSON)
	}
	f.Fuzz(func(t *testing.T, data string) {
		for _, e := range Find(data) {
			if !strings.Contains(data[e.Start:e.End], e.JSON) {
				t.Errorf("found %+v", e)
			}
		}
		d, err := Decode([]byte(data))
		if err != nil {
			return
		}
		markup, err := d.HTML("", nil)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Decode([]byte(Find(markup)[0].JSON)); err != nil {
			t.Errorf("what was read cannot be read again: %v", err)
		}
	})
}
