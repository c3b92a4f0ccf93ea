package engine

import (
	"slices"
	"strings"

	"example.com/knightbook/knightlib"
)

// Refit adapts an address whose board has just replaced oldBoard. Walls stay
// where they still fit, and so do a start and a target that the reader had moved.
// What cannot be read is left for Parse to refuse.
func Refit(address, oldBoard string) string {
	tab, values, err := split(address)
	if err != nil {
		return address
	}
	before, err := Parse(tab + "?board=" + oldBoard)
	if err != nil {
		return address
	}
	after, err := Parse(tab + "?board=" + values["board"])
	if err != nil {
		return address
	}
	for _, name := range []string{"from", "to"} {
		moved := after
		if moved.Set(name, values[name]) != nil {
			continue
		}
		if moved.Get(name) == before.Get(name) || moved.checkLimit(name) != nil {
			delete(values, name)
		} else {
			after = moved
		}
	}
	if walled := after; walled.Block(values["block"]) == nil {
		after.Board = after.Board.Block(slices.DeleteFunc(walled.Board.Blocked(), func(wall knightlib.Square) bool {
			return after.checkSquares(wall) != nil || wall == after.From || tab == paths && wall == after.To
		})...)
		values["block"] = after.Get("block")
	}
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, name+"="+strings.NewReplacer("%", "%25", "&", "%26").Replace(value))
	}
	return tab + "?" + strings.Join(pairs, "&")
}
