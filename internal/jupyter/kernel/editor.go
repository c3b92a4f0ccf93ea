package kernel

import (
	"context"
	"encoding/json"
	"sync"
	"time"
	"unicode/utf8"

	"example.com/knightbook/internal/cell/assist"
	"example.com/knightbook/internal/toolchain"
)

// assistTimeout bounds the go commands behind completion and help, which hold up the shell channel.
const assistTimeout = 10 * time.Second

// A memory knows what the cells so far have declared, and how they are built.
type memory interface {
	Declarations() string
	Toolchain(toolchain.Target) toolchain.Toolchain
}

// An editor answers Tab and Shift-Tab.
type editor struct {
	memory    memory
	assistant assist.Assistant
	preparing sync.WaitGroup
}

// newEditor starts to read the library, until ctx is cancelled.
func newEditor(ctx context.Context, m memory) *editor {
	e := &editor{memory: m}
	fresh := e.context()
	e.preparing.Go(func() { e.assistant.Prepare(ctx, fresh) })
	return e
}

func (e *editor) context() assist.Context {
	return assist.Context{Declarations: e.memory.Declarations(), Source: toolchain.Sources{Toolchain: e.memory.Toolchain(toolchain.Target{})}}
}

func isForEditor(r request) bool {
	return r.kind == "complete_request" || r.kind == "inspect_request" || r.kind == "is_complete_request"
}

// isEmpty reports whether an answer has neither a completion nor help.
func isEmpty(answer object) bool {
	matches, completes := answer["matches"].([]string)
	return completes && len(matches) == 0 || answer["found"] == false
}

// answer answers an editor's questions about code that is not run.
func (e *editor) answer(ctx context.Context, r request) (object, error) {
	var q struct {
		Code   string `json:"code"`
		Cursor int    `json:"cursor_pos"` // in code points
	}
	if err := json.Unmarshal(r.content, &q); err != nil {
		return nil, err
	}
	if r.kind == "is_complete_request" {
		status, indent := assist.Finished(q.Code)
		if status == assist.Incomplete {
			return object{"status": status, "indent": indent}, nil
		}
		return object{"status": status}, nil
	}

	ctx, cancel := context.WithTimeout(ctx, assistTimeout)
	defer cancel()
	cursor := byteOffset(q.Code, q.Cursor)
	if r.kind == "inspect_request" {
		data := object{}
		if help := e.assistant.Help(ctx, e.context(), q.Code, cursor); help != "" {
			data["text/plain"] = help
		}
		return object{"found": len(data) > 0, "data": data, "metadata": object{}}, nil
	}

	found, from := e.assistant.Candidates(ctx, e.context(), q.Code, cursor)
	start, end := utf8.RuneCountInString(q.Code[:from]), utf8.RuneCountInString(q.Code[:cursor])
	matches, details := []string{}, []object{}
	for _, c := range found {
		matches = append(matches, c.Text)
		details = append(details, object{"start": start, "end": end, "text": c.Text, "type": c.Kind, "signature": c.Signature})
	}
	return object{
		"matches":      matches,
		"cursor_start": start,
		"cursor_end":   end,
		"metadata":     object{"_jupyter_types_experimental": details},
	}, nil
}

// byteOffset returns where the n'th code point of s begins, or the nearer end of s.
func byteOffset(s string, n int) int {
	for offset := range s {
		if n--; n < 0 {
			return offset
		}
	}
	return len(s)
}
