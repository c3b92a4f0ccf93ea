package kernel

import (
	"context"
	"encoding/json"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/knightbook/internal/jupyter/kernel/assist"
)

// assistTimeout bounds the go commands behind completion and help, which hold up the shell channel.
const assistTimeout = 10 * time.Second

// control answers a request on the control channel.
func (k *kernel) control(r request) {
	if r.kind != "shutdown_request" {
		k.answer(r, func() (object, error) { return k.anyChannel(r) })
		return
	}
	k.answer(r, func() (object, error) {
		var content struct {
			Restart bool `json:"restart"`
		}
		err := json.Unmarshal(r.content, &content)
		return object{"restart": content.Restart}, err
	})
	k.quit()
}

// shell answers a request on the shell channel.
func (k *kernel) shell(ctx context.Context, r request) {
	switch r.kind {
	case "execute_request":
		k.execute(ctx, r)
	case "complete_request", "inspect_request", "is_complete_request":
		k.answer(r, func() (object, error) { return k.assist(ctx, r) })
	default:
		k.answer(r, func() (object, error) { return k.anyChannel(r) })
	}
}

// anyChannel answers the requests that need no turn in the queue. It ignores
// those that it does not know, as the protocol asks.
func (k *kernel) anyChannel(r request) (object, error) {
	var content struct {
		CommID string `json:"comm_id"`
	}
	if err := json.Unmarshal(r.content, &content); err != nil {
		return nil, err
	}
	switch r.kind {
	case "kernel_info_request":
		return kernelInfo(k.version), nil
	case "interrupt_request":
		k.interrupt()
		return object{}, nil
	case "history_request":
		return object{"history": []any{}}, nil
	case "comm_info_request":
		return object{"comms": object{}}, nil
	case "comm_open":
		k.publish(r.message, "comm_close", object{"comm_id": content.CommID, "data": object{}})
	}
	return nil, nil
}

func kernelInfo(version string) object {
	return object{
		"protocol_version":       protocolVersion,
		"implementation":         "knightbook",
		"implementation_version": version,
		"banner":                 "Go cells on Knightbook's kernel. Run %help for its commands.",
		"help_links":             []object{{"text": "Go documentation", "url": "https://go.dev/doc/"}},
		"debugger":               false,
		"language_info": object{
			"name":           "go",
			"version":        strings.TrimPrefix(runtime.Version(), "go"),
			"mimetype":       "text/x-go",
			"file_extension": ".go",
		},
	}
}

// assist answers an editor's questions about code that is not run.
func (k *kernel) assist(ctx context.Context, r request) (object, error) {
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
		if help := k.assistant.Help(ctx, k.assistContext(), q.Code, cursor); help != "" {
			data["text/plain"] = help
		}
		return object{"found": len(data) > 0, "data": data, "metadata": object{}}, nil
	}

	found, from := k.assistant.Candidates(ctx, k.assistContext(), q.Code, cursor)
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
