package kernel

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/run"
)

// straggle is how long after a failure the kernel waits for requests that were
// sent before it. "Run all" sends its cells one by one, and the first may fail
// before the last has arrived.
const straggle = 100 * time.Millisecond

// notRun names the error with which a move of a control is refused. The extension of "knightbook lab" knows it.
const notRun = "NotRun"

// execute runs a cell. If it fails, the cells that were queued behind it are
// answered without being run.
func (k *kernel) execute(ctx context.Context, r request) {
	var behind []request
	k.answer(r, func() (object, error) {
		order := struct {
			Code         string `json:"code"`
			Silent       bool   `json:"silent"`
			StoreHistory bool   `json:"store_history"`
			StopOnError  bool   `json:"stop_on_error"`
			Expressions  object `json:"user_expressions"`
		}{StoreHistory: true, StopOnError: true}
		if err := json.Unmarshal(r.content, &order); err != nil {
			return nil, err
		}
		// A control does not run code that the reader has not chosen to run, as in a notebook that was just opened.
		if r.inputs != "" && !k.ran[r.cellID] && !k.ran[order.Code] {
			return failure(notRun, "this kernel has not run the cell yet"), nil
		}
		k.ran[cmp.Or(r.cellID, order.Code)], k.ran[order.Code] = true, true

		publish := func(kind string, content object) {
			if !order.Silent {
				k.publish(r.message, kind, content)
			}
		}
		if order.StoreHistory && !order.Silent {
			k.count++
		}

		err := k.run(ctx, r, order.Code, publish)
		if err == nil {
			values := object{}
			for name := range order.Expressions {
				values[name] = failure("Unsupported", "no value outlives its cell, so there is none to evaluate")
			}
			return object{"execution_count": k.count, "payload": []any{}, "user_expressions": values}, nil
		}
		name, value, traceback := cell.CommandError, err.Error(), []string{err.Error()}
		if failed, ok := errors.AsType[*run.CellError](err); ok {
			name, value, traceback = failed.Name, failed.Value, failed.Traceback
		}
		publish("error", object{"ename": name, "evalue": value, "traceback": traceback})
		if order.StopOnError && !order.Silent {
			// A request that is made in answer to the reply must not be among these.
			behind = k.drain()
		}
		reply := failure(name, value, traceback...)
		reply["execution_count"] = k.count
		return reply, nil
	})
	for _, r := range behind {
		if r.kind != "execute_request" {
			k.serve(ctx, r)
			continue
		}
		// As from ipykernel, the reply has no count, or the cell would look as if it had run.
		k.answer(r, func() (object, error) { return object{"status": "aborted"}, nil })
	}
}

// run runs code, which can be interrupted from the moment that it is announced.
func (k *kernel) run(kernelCtx context.Context, r request, code string, publish func(kind string, content object)) error {
	ctx, stop := context.WithCancel(kernelCtx)
	defer stop()
	k.mu.Lock()
	k.stopCell = stop
	k.mu.Unlock()

	publish("execute_input", object{"code": code, "execution_count": k.count})
	out := k.figures.sink(r.message, &output{publish: publish, cancelled: ctx.Done()})
	defer k.editor.assistant.Forget()
	defer out.finish(kernelCtx, ctx)
	defer out.flush()
	return k.engine.execute(ctx, r, k.count, code, out)
}

// drain takes the requests that are queued or on their way.
func (k *kernel) drain() []request {
	var queued []request
	for len(queued) < maxQueue {
		select {
		case r := <-k.queue:
			queued = append(queued, r)
		case <-time.After(straggle):
			return queued
		}
	}
	return queued
}
