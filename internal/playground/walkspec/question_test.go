package walkspec

import (
	"strings"
	"testing"

	"example.com/knightbook/knightlib"
)

func TestSettingsInAnyOrder(t *testing.T) {
	for _, c := range []struct{ given, want string }{
		{"", "board=inf from=0,0 trials=100000 turns=20 seed=1 edge=legal method=walkers leaper=knight"},
		{"board=1e1", "board=10 from=1,1"},
		{"board=1,000x2_000 to=1e3,2", "board=1000x2000 to=1000,2"},
		{"from=c3 block=d4;e5 board=8 block=a2", "from=3,3 block=1,2;4,4;5,5 board=8"},
		{"board=8 board=inf", "from=0,0"},
		{"leaper=5,2 edge=FALL trials=2.5e7", "leaper=2,5 edge=fall trials=25e6"},
	} {
		q := New(knightlib.Infinite)
		for setting := range strings.FieldsSeq(c.given) {
			name, text, _ := strings.Cut(setting, "=")
			if err := q.Set(name, text); err != nil {
				t.Errorf("%s: %v", setting, err)
			}
		}
		for setting := range strings.FieldsSeq(c.want) {
			if name, want, _ := strings.Cut(setting, "="); q.Get(name) != want {
				t.Errorf("after %q, %s is %q, want %q", c.given, name, q.Get(name), want)
			}
		}
	}
}

func FuzzSetReadsWhatGetWrites(f *testing.F) {
	for _, seed := range [][2]string{{"board", "8 × 1e1"}, {"block", "a1; (2, 3)"}, {"leaper", "0,4"}, {"trials", "1,000,000"}, {"to", "-1e2,3"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		first, second := New(knightlib.Infinite), New(knightlib.Infinite)
		if first.Set(name, text) != nil {
			return
		}
		if err := second.Set(name, first.Get(name)); err != nil || second.Get(name) != first.Get(name) {
			t.Errorf("%s: %q is written %q, and that %q, %v", name, text, first.Get(name), second.Get(name), err)
		}
	})
}
