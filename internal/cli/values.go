package cli

import (
	"example.com/knightbook/internal/playground/walkspec"
	"example.com/knightbook/internal/text/number"
)

// A settingFlag sets one of a question's settings.
type settingFlag struct {
	question *walkspec.Question
	name     string
	kind     string // names the value in --help
}

func (f settingFlag) Type() string          { return f.kind }
func (f settingFlag) Set(text string) error { return f.question.Set(f.name, text) }

func (f settingFlag) String() string {
	if f.kind == "SQUARE" { // its default depends on the board, so the usage gives it
		return ""
	}
	return f.question.Get(f.name)
}

// An optionalNumber is a flag for a whole number that has no default.
type optionalNumber struct {
	value int
	set   bool
}

func (f *optionalNumber) Type() string   { return "N" }
func (f *optionalNumber) String() string { return "" }

func (f *optionalNumber) Set(text string) (err error) {
	f.value, err = number.Parse(text)
	f.set = true
	return err
}

// or returns the flag's value if it was given, and else the fallback.
func (f *optionalNumber) or(fallback int) int {
	if f.set {
		return f.value
	}
	return fallback
}
