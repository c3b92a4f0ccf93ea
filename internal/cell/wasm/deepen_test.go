package wasm

import (
	"errors"
	"slices"
	"testing"
)

// The programs that Deepen writes are run by the tests of packages gowasm and sandbox.

// moduleOf returns the least that Deepen takes, with a function main.f of the given code.
func moduleOf(code []byte) []byte {
	sized := func(b []byte) []byte { return append(Op(0, uint64(len(b)))[1:], b...) }
	functions := append([]string{"main.f"}, needed...)
	bodies, names := []byte{byte(len(functions))}, []byte{byte(len(functions))}
	for i, name := range functions {
		bodies = append(bodies, sized(append([]byte{0}, code...))...)
		names = slices.Concat(names, []byte{byte(i)}, sized([]byte(name)))
	}
	return slices.Concat([]byte(header), []byte{globalSection, 1, 0, exportSection, 1, 0, codeSection}, sized(bodies),
		[]byte{customSection}, sized(slices.Concat(sized([]byte("name")), []byte{1}, sized(names))))
}

func FuzzDeepen(f *testing.F) {
	whole := moduleOf([]byte{OpCallIndirect, 0, 0, OpReturn, OpEnd})
	if _, err := Deepen(whole, "main."); err != nil {
		f.Fatal(err)
	}
	f.Add(whole)
	f.Add(whole[:len(whole)/2])
	f.Add(moduleOf([]byte{OpEnd}))
	f.Fuzz(func(t *testing.T, program []byte) {
		deep, err := Deepen(program, "main.")
		if err == nil {
			_, err = Parse(deep)
		} else if errors.Is(err, ErrNotGo) {
			return
		}
		if err != nil {
			t.Error(err)
		}
	})
}
