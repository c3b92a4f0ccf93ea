package display

import "encoding/json"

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

	Least float64 `json:"least"`
	Most  float64 `json:"most"`
	Step  float64 `json:"step"`  // 0 on a logarithmic slider, whose steps the page chooses
	Log   bool    `json:"log"`   // equal distances multiply the value by equal factors
	Whole bool    `json:"whole"` // only whole numbers are taken

	Options []string `json:"options,omitempty"` // of a choice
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
