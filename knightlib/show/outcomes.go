package show

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"example.com/knightbook/internal/text/number"
)

// Outcomes shows results of package chance or markov side by side, as a [Table] with a row for each
// outcome, in order. Each result is a markov.Distribution or markov.Counts, and all have one type of outcome.
//
//	show.Outcomes(simulated, exact)
func Outcomes(results ...any) {
	rows, headings, err := outcomeRows(results)
	Table(Must(rows, err), headings...)
}

func outcomeRows(results []any) (rows [][]any, headings []string, err error) {
	if len(results) == 0 {
		return nil, nil, errors.New("show.Outcomes: give it a result of chance.Run or chance.Exact")
	}
	var outcomes []reflect.Value
	headings = []string{"outcome"}
	seen := map[any]bool{}
	for i, result := range results {
		v := reflect.ValueOf(result)
		if v.Kind() != reflect.Map || !v.MethodByName("At").IsValid() {
			return nil, nil, fmt.Errorf("show.Outcomes: argument %d is a %T, and no result of chance.Run or chance.Exact", i+1, result)
		}
		if want := reflect.TypeOf(results[0]).Key(); v.Type().Key() != want {
			return nil, nil, fmt.Errorf("show.Outcomes: argument %d has outcomes of type %v, but the first has %v", i+1, v.Type().Key(), want)
		}
		if v.Type().Elem() == reflect.TypeFor[*big.Rat]() {
			headings = append(headings, "exact")
		} else {
			headings = append(headings, "simulated")
		}
		for _, outcome := range v.MapKeys() {
			if !seen[outcome.Interface()] {
				outcomes, seen[outcome.Interface()] = append(outcomes, outcome), true
			}
		}
	}
	slices.SortFunc(outcomes, compareKeys)
	for _, outcome := range outcomes {
		row := []any{outcome.Interface()}
		for _, result := range results {
			chance := reflect.ValueOf(result).MethodByName("At").Call([]reflect.Value{outcome})[0].Interface()
			if fraction, ok := chance.(*big.Rat); ok {
				chance = number.Fraction(fraction)
			}
			row = append(row, chance)
		}
		rows = append(rows, row)
	}
	return rows, headings, nil
}
