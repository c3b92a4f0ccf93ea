package show

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"sync"

	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/text/number"
)

const (
	maxInputs  = 50   // in one cell
	maxOptions = 1000 // of one choice

	// maxWhole is the largest whole number that a browser holds exactly.
	maxWhole = 1<<53 - 1
)

// Slider returns a number from least to most that the reader chooses: a published
// page and "knightbook lab" show a slider, and run the cell again when it moves.
// Everywhere else it returns initial, and the output says which number to edit.
//
// Whole numbers move in steps of 1, and floats in a hundred steps or so, unless
// a step is given. Within a cell a label names one input, so asking again gives
// the same value.
func Slider[T ~int | ~int64 | ~float64](label string, least, most, initial T, step ...T) T {
	in := newSlider(label, least, most, initial)
	switch {
	case len(step) > 1:
		stop(fmt.Errorf("show.Slider %q: give one step, not %d", label, len(step)))
	case len(step) == 1:
		in.Step = float64(step[0])
		if !(in.Step > 0 && in.Step <= (in.Most-in.Least)*(1+1e-9)) {
			stop(fmt.Errorf("show.Slider %q: the step must be above 0 and fit between %v and %v, and %v does not", label, least, most, step[0]))
		}
	case in.Whole:
		in.Step = 1
	default:
		in.Step = decimalStep(in)
	}
	return T(ask("show.Slider", in))
}

// LogSlider is a [Slider] on which equal distances multiply the value by equal
// factors, as suits a number of trials. Least must be above 0.
func LogSlider[T ~int | ~int64 | ~float64](label string, least, most, initial T) T {
	in := newSlider(label, least, most, initial)
	in.Log = true
	return T(ask("show.LogSlider", in))
}

// Choice returns the option that the reader chooses, or the first where there is
// no control. Options are named as [fmt.Print] writes them.
func Choice[T any](label string, options ...T) T {
	if len(options) == 0 || len(options) > maxOptions {
		stop(fmt.Errorf("show.Choice %q: give from 1 to %s options, not %d", label, number.Commas(maxOptions), len(options)))
	}
	in := display.Input{Kind: display.Choice, Label: label, Most: float64(len(options) - 1), Step: 1, Whole: true}
	for _, option := range options {
		if reflect.ValueOf(option).Kind() == reflect.Func {
			if _, named := any(option).(fmt.Stringer); !named {
				stop(fmt.Errorf("show.Choice %q: a function has no name to show; choose among names, and look the function up in a map", label))
			}
		}
		in.Options = append(in.Options, fmt.Sprint(option))
	}
	return options[int(ask("show.Choice", in))]
}

// Seed returns a seed for random numbers. Its control has a button named
// "Draw again", which runs the cell with another. Where there is no control it
// returns initial.
func Seed(initial int) int {
	return int(ask("show.Seed", display.Input{
		Kind: display.Seed, Label: "seed", Value: float64(initial), Least: -maxWhole, Most: maxWhole, Step: 1, Whole: true,
	}))
}

func newSlider[T ~int | ~int64 | ~float64](label string, least, most, initial T) display.Input {
	return display.Input{
		Kind: display.Slider, Label: label, Least: float64(least), Most: float64(most), Value: float64(initial),
		Whole: T(1)/2 == 0,
	}
}

// decimalStep returns a power of ten that parts a slider's range into 50 to 500
// steps, or up to a thousand times as many if only that reaches its initial and last values.
func decimalStep(in display.Input) float64 {
	exponent := int(math.Floor(math.Log10((in.Most-in.Least)/50) + 1e-9))
	reaches := func(value, step float64) bool {
		steps := (value - in.Least) / step
		return math.Abs(steps-math.Round(steps)) < 1e-6
	}
	for finer := range 4 {
		if step := math.Pow10(exponent - finer); reaches(in.Value, step) && reaches(in.Most, step) {
			return step
		}
	}
	return math.Pow10(exponent)
}

// asked holds the cell's inputs so far, by label, with their initial values.
var asked struct {
	sync.Mutex
	inputs map[string]display.Input
}

// ask returns the value of an input, and shows it the first time.
func ask(caller string, in display.Input) float64 {
	asked.Lock()
	defer asked.Unlock()
	earlier, repeated := asked.inputs[in.Label]
	err := checkInput(in)
	if repeated && !reflect.DeepEqual(in, earlier) {
		err = errors.New("the cell has another input of this name; give each its own, or ask once and keep the value")
	} else if !repeated && len(asked.inputs) == maxInputs {
		err = fmt.Errorf("a cell may have at most %d inputs", maxInputs)
	}
	if err != nil {
		stop(fmt.Errorf("%s %q: %w", caller, in.Label, err))
	}
	if asked.inputs == nil {
		asked.inputs = map[string]display.Input{}
	}
	asked.inputs[in.Label] = in

	if value, ok := Must(chosen())[in.Label]; ok {
		if in.Whole {
			value = math.Round(value)
		}
		in.Value = min(max(value, in.Least), in.Most) // a page's address can hold any number
		in.Chosen = true
	}
	if !repeated && !send(display.Message{Data: map[string]any{display.InputMIME: Must(in.Form()), display.TextMIME: in.Text()}}) {
		fmt.Println(in)
	}
	return in.Value
}

// chosen returns the values that the reader has set, by label.
var chosen = sync.OnceValues(func() (values map[string]float64, err error) {
	if text := os.Getenv(display.InputsVariable); text != "" {
		if err := json.Unmarshal([]byte(text), &values); err != nil {
			return nil, fmt.Errorf("%s must be a JSON object from labels to numbers: %w", display.InputsVariable, err)
		}
	}
	return values, nil
})

func checkInput(in display.Input) error {
	switch span := in.Most - in.Least; {
	case strings.TrimSpace(in.Label) == "":
		return errors.New("the label is empty, and the reader needs one")
	case math.IsNaN(span) || math.IsInf(span, 0):
		return fmt.Errorf("the range must be finite, and it is %v to %v", in.Least, in.Most)
	case in.Whole && max(-in.Least, in.Most, math.Abs(in.Value)) > maxWhole:
		return fmt.Errorf("a page holds whole numbers up to %s", number.Commas(maxWhole))
	case in.Kind == display.Slider && span <= 0:
		return fmt.Errorf("least (%v) must be below most (%v); the order is label, least, most, initial", in.Least, in.Most)
	case !(in.Least <= in.Value && in.Value <= in.Most):
		return fmt.Errorf("the initial value %v is not from %v to %v; the order is label, least, most, initial", in.Value, in.Least, in.Most)
	case in.Log && in.Least <= 0:
		return fmt.Errorf("a logarithmic range must start above 0, and this starts at %v", in.Least)
	}
	return nil
}
