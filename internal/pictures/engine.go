package pictures

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"example.com/knightbook/internal/assets"
	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/pictures/raster"
)

//go:generate go run example.com/knightbook/internal/assets/bundle/generate ../../knightlib/plot/browser/still.js drawing.min.js

//go:embed drawing.min.js
var drawingCode string

const (
	maxTime  = time.Minute // for drawing one step, and again for painting it
	maxDepth = 2_000       // of JavaScript calls
	// A failure to get ECharts is remembered for this long, so that not every chart waits for the
	// network.
	retryAfter = time.Minute
)

// browserGlobals are what ECharts expects even on a server. No timer ever fires.
const browserGlobals = `var devicePixelRatio = 1;
function setTimeout() {}
function clearTimeout() {}
var console = { log() {}, warn() {}, error() {} };`

func withTimeLimit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, maxTime, fmt.Errorf("it takes longer than the limit of %v: draw fewer points or squares", maxTime))
}

// A drawing is one step of a figure.
type drawing struct{ svg, description string }

// An engine runs the drawing code, for one figure at a time.
type engine struct {
	mu       sync.Mutex
	vm       *goja.Runtime // nil until it is needed
	failure  error         // of the last try to load
	failedAt time.Time

	json   string     // of the last figure, whose steps are often drawn one after another
	figure goja.Value // the same, parsed
}

func (e *engine) warm() {
	e.mu.Lock()
	defer e.mu.Unlock()
	// Downloading ECharts is left to the first chart, whose caller can cancel it and gets any error.
	if _, err := pin.ECharts.Cached(); err == nil {
		_ = e.load(context.Background(), true)
	}
}

func (e *engine) load(ctx context.Context, charts bool) error {
	if e.vm != nil {
		return nil
	}
	if time.Since(e.failedAt) < retryAfter {
		return e.failure
	}
	vm, err := newRuntime(ctx, charts)
	if err != nil && ctx.Err() == nil {
		e.failure, e.failedAt = err, time.Now()
	}
	e.vm, e.json = vm, ""
	return err
}

func newRuntime(ctx context.Context, charts bool) (*goja.Runtime, error) {
	// The bundle exports through getters, and goja panics if it is interrupted in one.
	scripts := []string{browserGlobals, drawingCode, "exported = {...exported}", "exported.start(measure)"}
	if charts {
		if err := assets.Ensure(ctx, pin.ECharts); err != nil {
			return nil, err
		}
		echarts, err := pin.ECharts.Cached()
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, string(echarts), "exported.provide(echarts, measure)")
	}
	vm := goja.New()
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	vm.SetMaxCallStackSize(maxDepth)
	if err := vm.Set("measure", raster.TextWidth); err != nil {
		return nil, err
	}
	for _, script := range scripts {
		if _, err := vm.RunString(script); err != nil {
			return nil, fmt.Errorf("loading the drawing code: %w", err)
		}
	}
	return vm, nil
}

func (e *engine) draw(ctx context.Context, s subject, step int) (drawing, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return drawing{}, err
	}
	if err := e.load(ctx, s.charts); err != nil {
		return drawing{}, err
	}
	ctx, cancel := withTimeLimit(ctx)
	defer cancel()
	vm := e.vm
	stop := context.AfterFunc(ctx, func() { vm.Interrupt(nil) })
	d, err := e.run(s.json, step)
	if !stop() {
		e.vm = nil // an interrupted runtime may be in any state
		return drawing{}, context.Cause(ctx)
	}
	if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		err = errors.New(thrown.Value().String()) // without a stack of minified names
	}
	return d, err
}

func (e *engine) run(json string, step int) (d drawing, err error) {
	// A layout that uses chance, such as a graph's, must come out the same each time.
	e.vm.SetRandSource(rand.New(rand.NewPCG(1, 1)).Float64)
	if json != e.json {
		parsed, err := e.call("parseFigure", e.vm.ToValue(json))
		if err != nil {
			return drawing{}, err
		}
		e.json, e.figure = json, parsed
	}
	result, err := e.call("draw", e.figure, e.vm.ToValue(step))
	if err != nil {
		return drawing{}, err
	}
	fields := result.ToObject(e.vm)
	return drawing{fields.Get("svg").String(), fields.Get("description").String()}, nil
}

// call calls a function that still.js exports.
func (e *engine) call(name string, arguments ...goja.Value) (goja.Value, error) {
	function, ok := goja.AssertFunction(e.vm.Get("exported").ToObject(e.vm).Get(name))
	if !ok {
		return nil, fmt.Errorf("the drawing code has no function %s", name)
	}
	return function(goja.Undefined(), arguments...)
}
