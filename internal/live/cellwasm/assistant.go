package cellwasm

import (
	"context"
	"slices"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/assist"
)

// A Question is about the cursor in a cell.
type Question struct {
	Ask    string  `json:"ask"` // "complete" or "help"
	Above  []Draft `json:"above"`
	Before string  `json:"before"` // the cell's text up to the cursor
	After  string  `json:"after"`
}

// A Draft is a cell above that of a Question, as it stands.
type Draft struct {
	Source   string `json:"source"`
	Accepted string `json:"accepted"` // the last text that compiled, which stands in for one that does not parse
}

// Advice answers a Question.
type Advice struct {
	Word       string             `json:"word"` // the end of Before, which a candidate replaces
	Candidates []assist.Candidate `json:"candidates,omitempty"`
	Help       string             `json:"help"`
}

// An Assistant answers an editor, one question at a time. It keeps the packages that it has read.
type Assistant struct {
	engine  assist.Assistant
	context assist.Context
	above   []Draft // which the context's declarations come from
}

// NewAssistant returns one that knows the outlined packages.
func NewAssistant(packages *assist.Outlines) *Assistant {
	return &Assistant{engine: assist.Assistant{Unwrapped: true}, context: assist.Context{Source: packages}}
}

// Answer gives empty advice where there is nothing to suggest or to tell.
func (a *Assistant) Answer(ctx context.Context, q Question) Advice {
	if !slices.Equal(q.Above, a.above) {
		a.above, a.context.Declarations = q.Above, declared(q.Above)
	}
	code, cursor := q.Before+q.After, len(q.Before)
	if q.Ask == "help" {
		return Advice{Help: a.engine.Help(ctx, a.context, code, cursor)}
	}
	found, start := a.engine.Candidates(ctx, a.context, code, cursor)
	return Advice{Word: code[start:cursor], Candidates: found}
}

func declared(cells []Draft) string {
	s := cell.NewSession(cell.Index{}) // the assistant adds the automatic imports
	for i, text := range cells {
		c := s.Add(i+1, text.Source)
		if c.Err != nil {
			c = s.Add(i+1, text.Accepted)
		}
		s.Remember(c)
	}
	return s.Declarations()
}
