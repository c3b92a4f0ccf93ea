package display

import (
	"encoding/json"
	"fmt"
	"strconv"

	"example.com/knightbook/internal/text/number"
)

// Kinds of input.
const (
	Slider = "slider"
	Choice = "choice"
	Seed   = "seed"
)

// An Input is a value that a cell asked for, which a page turns into a control.
// Its label is unique within the cell.
type Input struct {
	Kind  string  `json:"kind"`
	Label string  `json:"label"`
	Value float64 `json:"value"` // that the cell used; for a choice, the index of the option

	Chosen bool `json:"chosen,omitempty"` // the reader set the value, so it need not be the initial one

	Least float64 `json:"least"`
	Most  float64 `json:"most"`
	Step  float64 `json:"step"`  // 0 on a logarithmic slider, whose steps the page chooses
	Log   bool    `json:"log"`   // equal distances multiply the value by equal factors
	Whole bool    `json:"whole"` // only whole numbers are taken

	Options []string `json:"options,omitempty"` // of a choice
}

// String states the value, as in "turns = 20".
func (in Input) String() string {
	if i := int(in.Value); in.Kind == Choice && 0 <= i && i < len(in.Options) {
		return in.Label + " = " + in.Options[i]
	}
	return in.Label + " = " + in.numeral(in.Value)
}

func (in Input) numeral(value float64) string {
	switch {
	case in.Kind == Seed:
		return strconv.Itoa(int(value))
	case in.Whole:
		return number.Commas(int(value))
	}
	return strconv.FormatFloat(value, 'g', 12, 64)
}

// Text returns the input as the TextMIME form of a display, which a viewer shows
// if it has no control for it. So it also says what to edit.
func (in Input) Text() string {
	advice := "for another draw, put another number in show.Seed"
	switch in.Kind {
	case Choice:
		advice = "to change it, put another option first in its show.Choice"
	case Slider:
		call := "show.Slider"
		if in.Log {
			call = "show.LogSlider"
		}
		advice = fmt.Sprintf("from %s to %s: edit the number after that range in its %s", in.numeral(in.Least), in.numeral(in.Most), call)
	}
	return fmt.Sprintf("%v  (%s)", in, advice)
}

// Form returns the input as the InputMIME form of a display: a decoded JSON
// object, which is how GoNB takes one. Its numbers must be finite.
func (in Input) Form() (form map[string]any, err error) {
	err = convert(in, &form)
	return form, err
}

// ReadInput returns the input among a display's forms, if there is one.
func ReadInput(data map[string]any) (in Input, ok bool) {
	form, ok := data[InputMIME]
	if !ok || convert(form, &in) != nil {
		return Input{}, false
	}
	return in, in.Kind == Slider || in.Kind == Choice || in.Kind == Seed
}

func convert(from, to any) error {
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}
