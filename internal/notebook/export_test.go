package notebook

// The tests that need other programs lie in package notebook_test, as the package
// that finds those programs imports this one. They share these helpers.
var (
	Fixture   = fixture
	Made      = made
	MustRead  = mustRead
	Outline   = outline
	ParseText = parseText
	SavePair  = newPair
)
