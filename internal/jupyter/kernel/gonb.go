package kernel

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/run"
)

// gonbStopTimeout is how long GoNB has to remove its files before it is killed.
const gonbStopTimeout = 2 * time.Second

var errGoNBEnded = errors.New("GoNB has ended")

// gonb is the engine that has GoNB run the cells.
type gonb struct {
	*relay
	*run.Host
	kill context.CancelFunc
}

func startGoNB(ctx context.Context, k *kernel, conn Connection, opts Options) (*gonb, error) {
	host, err := run.NewHost(run.Options{Dir: opts.Dir, Root: opts.Root})
	if err != nil {
		return nil, err
	}
	inner, file, err := conn.writeInner(host.TempDir())
	if err != nil {
		return nil, errors.Join(err, host.Close())
	}
	argv := slices.Clone(opts.GoNB)
	for i, arg := range argv {
		argv[i] = strings.ReplaceAll(arg, conn.path, file)
	}
	alive, kill := context.WithCancel(context.WithoutCancel(ctx))
	g := &gonb{relay: newRelay(k), Host: host, kill: kill}
	go func() {
		defer close(g.ended)
		k.quit(errors.Join(errGoNBEnded, host.Run(alive, argv, opts.Log)))
	}()
	if err = g.connect(ctx, inner); err == nil {
		context.AfterFunc(ctx, g.shutDown) // now, as the kernel may be waiting for a cell that GoNB cannot stop
		err = g.setUp(ctx)
	}
	if err != nil {
		kill()
		return nil, fmt.Errorf("starting %s: %w", argv[0], errors.Join(err, g.Close()))
	}
	return g, nil
}

// setUp gives GoNB's build folder to the host, which from then on fetches what cells import.
// GoNB's own fetching would take the newest version of a module that the author has pinned.
func (g *gonb) setUp(ctx context.Context) error {
	const attempts = 10 // what GoNB publishes before it has noted the subscriber is lost
	for range attempts {
		if dir := strings.TrimSpace(g.quietly(ctx, "%noautoget\n!echo \"$GONB_TMP_DIR\"", false)); dir != "" {
			return g.Adopt(dir)
		}
	}
	return cmp.Or(context.Cause(ctx), errors.New("it does not tell its build folder, for which it needs /bin/bash"))
}

// shutDown asks GoNB to end, and kills it if it does not.
func (g *gonb) shutDown() {
	g.order(g.control, "shutdown_request", object{"restart": false})
	time.AfterFunc(gonbStopTimeout, g.kill)
}

// Close waits for GoNB, which ends with the kernel's context.
func (g *gonb) Close() error {
	<-g.ended
	return g.Host.Close()
}

func (g *gonb) forward(r request) bool {
	if r.kind == "input_reply" {
		g.stdin.send(routed(r))
	} else {
		g.shell.send(routed(r))
	}
	return true
}

func (g *gonb) execute(ctx context.Context, r request, count int, code string, out *figureSink) error {
	cell := g.Prepare(ctx, count, code, out)
	if cell.Imports != "" {
		g.quietly(ctx, cell.Imports, false)
	}
	if ctx.Err() != nil {
		cell.Done(true)
		g.quietly(context.Background(), "", true) // GoNB's errors name cells by a count of its own
		return errInterrupted
	}
	if cell.Unfetched { // the cell's own shell lines may yet provide it, and otherwise GoNB says what is wrong
		g.quietly(ctx, "%autoget", false)
		defer g.quietly(context.Background(), "%noautoget", false)
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	err := g.run(running, r, func(m *message) {
		if err := g.pass(m, cell, out); err != nil {
			stop(err)
		}
	})
	cell.Done(err != nil)
	switch {
	case ctx.Err() != nil: // GoNB calls an interrupted cell ok, and the next would run
		return errInterrupted
	case running.Err() != nil:
		return context.Cause(running)
	}
	return err
}

var errInterrupted = errors.New("interrupted")

// run hands the request to GoNB, and returns the error in its reply.
func (g *gonb) run(ctx context.Context, r request, heard func(*message)) error {
	if r.inputs != "" {
		g.setInputs(r.inputs)
		defer g.setInputs(g.Getenv(display.InputsVariable))
	}
	reply := g.call(ctx, r.id, routed(r), heard)
	var result struct {
		Status    string   `json:"status"`
		Name      string   `json:"ename"`
		Value     string   `json:"evalue"`
		Traceback []string `json:"traceback"`
	}
	if reply == nil {
		return errGoNBEnded
	}
	if err := json.Unmarshal(reply.content, &result); err != nil || result.Status == "ok" {
		return err
	}
	return &run.CellError{Name: result.Name, Value: result.Value, Traceback: append([]string{}, result.Traceback...)}
}

// pass publishes one of the messages that GoNB sends for a cell. It fails if the cell has displayed too much.
func (g *gonb) pass(m *message, cell *run.Prepared, out *figureSink) error {
	var content struct {
		Name, Text     string
		Data, Metadata object
		Transient      struct {
			ID string `json:"display_id"`
		}
	}
	switch m.kind {
	case "status", "execute_input", "error": // the kernel sends its own
	case "stream":
		if json.Unmarshal(m.content, &content) == nil {
			out.Stream(content.Name, content.Text)
		}
	case "display_data", "update_display_data":
		if json.Unmarshal(m.content, &content) == nil {
			return cell.Display(display.Message{Data: content.Data, Metadata: content.Metadata, DisplayID: content.Transient.ID})
		}
	default:
		out.flush()
		g.kernel.iopub.broadcast(m.frames)
	}
	return nil
}

// setInputs sets the variable from which the next cells take their inputs, to JSON or to "".
func (g *gonb) setInputs(values string) {
	var quoted strings.Builder
	for _, unit := range utf16.Encode([]rune(values)) {
		switch {
		case unit > '~': // GoNB would garble it, and JSON has it only in a string
			fmt.Fprintf(&quoted, `\\u%04x`, unit)
		case unit == '"' || unit == '\\':
			fmt.Fprintf(&quoted, `\%c`, unit)
		default:
			quoted.WriteRune(max(rune(unit), ' '))
		}
	}
	g.quietly(context.Background(), "%env "+display.InputsVariable+` "`+quoted.String()+`"`, false)
}
