package kernel

import (
	"encoding/json"
	"runtime"
	"strings"
)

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
	k.quit(nil)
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
