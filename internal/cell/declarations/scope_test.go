package declarations

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"
)

const scopeSample = `package p

var a, b, x, K, T int

type pair[K comparable, V any] struct{ a K; b V }

func (p *pair[K, T]) get(a K) (b T) { _, _ = a, p.a; return b }

func f[T ~int](a T, g func(b int) int) int {
	x := x + g(b)
	if b := b; b > x { return b } else if a := b; a > 0 { return a }
	for b, K := range []int{b, K} { x += b + K }
	for b := b; b < K; b++ {}
	switch b := any(b).(type) { case int: K := b + K; _ = K; default: _ = K }
	select { case b := <-make(chan int, b): _ = b; default: _ = b }
b:
	for { var K, b = K, func(K int) int { return K + b }; _ = b(K); break b }
	{ type K []K; const b = len("b"); _ = [b]K{} }
	return b + K + int(a)
}

var _ = a + x + T
`

// The type checker says what each use of a name means.
func TestFreeNames(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", scopeSample, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	free := FreeNames(file)
	for id, object := range info.Uses {
		if want := object.Parent() == pkg.Scope() || object.Parent() == types.Universe; free[id] != want {
			t.Errorf("%v: %s is free: %v, want %v", fset.Position(id.Pos()), id.Name, free[id], want)
		}
	}
}
