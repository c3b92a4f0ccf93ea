package spreadsheet

import "testing"

func TestNamesStayText(t *testing.T) {
	for _, name := range []string{"=1+1", "+1", "-x", "@a", " =a", "007", "1e5", "3-4", "TRUE", "mar1", "12345678901234567890"} {
		if got := AsText(name); got != "'"+name {
			t.Errorf("%q became %q", name, got)
		}
	}
	for name, want := range map[string]string{"Zoë": "Zoë", "02-random-walk": "02-random-walk", "May": "May", "maria12": "maria12", "a;=1": "a;'=1", "": ""} {
		if got := AsText(name); got != want {
			t.Errorf("%q became %q", name, got)
		}
	}
}
