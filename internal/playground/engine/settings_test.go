package engine

import (
	"strings"
	"testing"
)

var spellings = map[string]string{
	"":                             "paths?board=8&leaper=knight&from=1,1&to=8,8",
	"#walks":                       "walks?board=inf&leaper=knight&from=0,0&edge=legal&method=walkers&trials=100000&turns=20&seed=1",
	"#Paths?to=B2&board=8X12&&":    "paths?board=8x12&leaper=knight&from=1,1&to=2,2",
	"paths?board=1e1&to=1e1,2":     "paths?board=10&leaper=knight&from=1,1&to=10,2",
	"paths?board=inf&from=&to=":    "paths?board=inf&leaper=knight&from=0,0&to=7,7",
	"paths?leaper=3,1&from=(2, 1)": "paths?board=8&leaper=camel&from=2,1&to=8,8",
	"paths?block=d4%3B%20c2;&block=3%2C2&leaper=5,2":                  "paths?board=8&leaper=2,5&from=1,1&to=8,8&block=3,2;4,4",
	"walks?trials=1,000,000&board=3&edge=FALL&seed=-7&turns=0":        "walks?board=3&leaper=knight&from=1,1&edge=fall&method=walkers&trials=1e6&turns=0&seed=-7",
	"walks?trials=2.5e14&method=split&seed=9_223_372_036_854_775_807": "walks?board=inf&leaper=knight&from=0,0&edge=legal&method=split&trials=25e13&turns=20&seed=9223372036854775807",
}

func TestParse(t *testing.T) {
	for address, want := range spellings {
		if s, err := Parse(address); err != nil || s.Address() != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", address, s.Address(), err, want)
		}
	}
}

func TestRefit(t *testing.T) {
	for _, c := range []struct{ address, oldBoard, want string }{
		{"paths?board=12&from=1,1&to=8,8&block=2,3;8,1", "8", "paths?board=12&leaper=knight&from=1,1&to=12,12&block=2,3;8,1"},
		{"paths?board=4&from=c2&to=7,7&block=4,4;5,1;1,1", "8", "paths?board=4&leaper=knight&from=3,2&to=4,4&block=1,1"},
		{"paths?board=8&from=0,0&to=2,2&block=-1,0;1,1;3,3", "inf", "paths?board=8&leaper=knight&from=1,1&to=2,2&block=3,3"},
		{"paths?board=30&from=1,1&to=z9", "8", "paths?board=30&leaper=knight&from=1,1&to=26,9"},
	} {
		if s, err := Parse(Refit(c.address, c.oldBoard)); err != nil || s.Address() != c.want {
			t.Errorf("%s after board %s: got %s, %v; want %s", c.address, c.oldBoard, s.Address(), err, c.want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for address, want := range map[string]string{
		"board=8":                       `"board=8" is not a tab`,
		"paths?trials=5":                `"trials" is not a setting of paths: there are board, leaper, from, to, block`,
		"paths?to=a2&to=a3":             "to is given twice",
		"paths?to=%zz":                  "to: invalid URL escape",
		"paths?board=61":                "board: the playground's largest is 60 x 60",
		"paths?board=0":                 "board: a board cannot be 0 x 0",
		"paths?from=0,0":                "from: (0,0) is off the 8 x 8 board, whose squares count from 1",
		"paths?board=inf&to=16,0":       "to: (16,0) is too far out",
		"paths?block=a1":                "from: there is a wall on (1,1)",
		"paths?block=c3;h8":             "to: there is a wall on (8,8)",
		"paths?block=c3;?":              `block: "?" is not a square`,
		"paths?leaper=0,0":              "leaper: leaper 0,0 never moves",
		"paths?leaper=1,7":              "leaper: the playground's longest leap is 6",
		"walks?trials=0":                "trials: 0 is not from 1 to",
		"walks?trials=1,5":              `trials: "1,5" is not a whole number`,
		"walks?trials=1.5":              `trials: "1.5" is not a whole number`,
		"walks?trials=NaN":              `trials: "NaN" is not a whole number`,
		"walks?trials=1e10":             "trials: the playground follows at most 1,000,000,000 walkers",
		"walks?trials=1e99":             `trials: "1e99" is too large`,
		"walks?turns=61":                "turns: 61 is not from 0 to 60",
		"walks?turns=31&block=1,2":      "turns: with walls on the infinite board the playground takes at most 30",
		"walks?method=fast":             "method: choose walkers or split",
		"walks?seed=" + digits(20):      "is too large",
		"walks?seed=" + digits(100):     "is too long",
		"paths?block=" + digits(100):    "put ; between squares",
		"paths?to=" + digits(1_000_000): "it is too long: 1,000,009 characters",
	} {
		if _, err := Parse(address); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 200 {
			t.Errorf("Parse(%.40q): got %.300v, want a short error with %q", address, err, want)
		}
	}
}

func digits(n int) string { return strings.Repeat("9", n) }

// Whatever Parse accepts has an address that reads the same, and an answer.
func FuzzParse(f *testing.F) {
	for address := range spellings {
		f.Add(address)
	}
	f.Add("paths?board=1")
	f.Add("paths?board=inf&leaper=5,6&from=-15,-15&to=15,14&block=0,0")
	f.Add("paths?board=inf&leaper=0,1&to=1,1&block=0,1;1,0;-1,0;0,-1")
	f.Add("walks?board=inf&block=1,2&edge=fall&turns=5")
	f.Fuzz(func(t *testing.T, address string) {
		s, err := Parse(address)
		if err != nil {
			return
		}
		if again, err := Parse(s.Address()); err != nil || again.Address() != s.Address() {
			t.Fatalf("%q reads as %q, and that as %q, %v", address, s.Address(), again.Address(), err)
		}
		s.Trials, s.Turns = min(s.Trials, 100), min(s.Turns, 6)
		if _, err := s.Answer(nil); err != nil {
			t.Fatalf("%q has no answer: %v", address, err)
		}
	})
}
