// Package formula typesets formulas with KaTeX.
package formula

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"

	"example.com/knightbook/internal/assets"
	"example.com/knightbook/internal/assets/pin"
)

const (
	maxLength = 20_000           // bytes of TeX in one formula
	maxCached = 20_000           // formulas that a Typesetter remembers
	maxDepth  = 2_000            // JavaScript calls, which allows braces some 200 deep
	maxTime   = 10 * time.Second // for one formula; a usual one takes milliseconds
)

// A Formula is typeset TeX.
type Formula struct {
	HTML  string
	Fonts Fonts
}

// A SyntaxError says why KaTeX refused a formula.
type SyntaxError string

func (e SyntaxError) Error() string { return string(e) }

// A Typesetter loads KaTeX when the first formula comes, and remembers each
// result. The zero value is ready, and is safe for concurrent use.
type Typesetter struct {
	mu     sync.Mutex
	vm     *goja.Runtime
	render goja.Callable
	cache  map[request]result
}

type request struct {
	tex     string
	display bool
	defined *definitions
}

type result struct {
	Formula
	err     error
	defined *definitions // after the formula
}

// definitions are the macros at one point of a document. They are never changed,
// so their pointer can be part of the cache's key.
type definitions struct{ macros map[string]goja.Value }

// A Document is a run of formulas in which, as in JupyterLab, each may use the
// macros that earlier ones defined.
type Document struct {
	Typesetter *Typesetter
	defined    *definitions
}

// Typeset typesets the document's next formula. Bad TeX is a [SyntaxError];
// any other error means that KaTeX cannot run.
func (d *Document) Typeset(ctx context.Context, tex string, display bool) (Formula, error) {
	if len(tex) > maxLength {
		return Formula{}, SyntaxError(fmt.Sprintf("longer than the limit of %d bytes", maxLength))
	}
	t := d.Typesetter
	t.mu.Lock()
	defer t.mu.Unlock()

	req := request{tex, display, d.defined}
	r, ok := t.cache[req]
	if !ok {
		if err := t.load(ctx); err != nil {
			return Formula{}, err
		}
		if r = t.typesetWithin(ctx, req); ctx.Err() != nil {
			return Formula{}, ctx.Err()
		}
		if t.cache == nil || len(t.cache) >= maxCached {
			t.cache = map[request]result{}
		}
		t.cache[req] = r
	}
	d.defined = r.defined
	return r.Formula, r.err
}

func (t *Typesetter) load(ctx context.Context) error {
	if t.vm != nil {
		return ctx.Err()
	}
	if err := assets.Ensure(ctx, pin.KaTeX); err != nil {
		return err
	}
	script, err := pin.KaTeX.Cached()
	if err != nil {
		return err
	}
	vm := goja.New()
	vm.SetMaxCallStackSize(maxDepth)
	if _, err := vm.RunScript("katex.min.js", string(script)); err != nil {
		return fmt.Errorf("loading KaTeX: %w", err)
	}
	render, ok := goja.AssertFunction(vm.Get("katex").ToObject(vm).Get("renderToString"))
	if !ok {
		return errors.New("loading KaTeX: it has no renderToString")
	}
	t.vm, t.render = vm, render
	return nil
}

// typesetWithin gives up when the context ends, or after maxTime: a few macros
// can make a formula of any size.
func (t *Typesetter) typesetWithin(ctx context.Context, req request) result {
	ctx, cancel := context.WithTimeout(ctx, maxTime)
	defer cancel()
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		t.vm.Interrupt(ctx.Err())
		close(interrupted)
	})
	r := t.typeset(req)
	if !stop() {
		<-interrupted
		t.vm.ClearInterrupt()
	}
	return r
}

// mathJaxMacros stand in for commands that JupyterLab's MathJax has and KaTeX lacks.
var mathJaxMacros = map[string]string{
	`\label`:               `\@firstoftwo{}{#1}`,
	`\require`:             `\@firstoftwo{}{#1}`,
	`\mbox`:                `\text{#1}`,
	`\DeclareMathOperator`: `\gdef#1{\operatorname{#2}}`,
}

var (
	mathJaxEnvironments = strings.NewReplacer(
		`\begin{eqnarray}`, `\begin{darray}{rcl}`, `\end{eqnarray}`, `\end{darray}`,
		`\begin{eqnarray*}`, `\begin{darray}{rcl}`, `\end{eqnarray*}`, `\end{darray}`,
		`{multline}`, `{gather*}`, `{multline*}`, `{gather*}`,
		// JupyterLab numbers no equation by itself.
		`{equation}`, `{equation*}`, `{align}`, `{align*}`, `{gather}`, `{gather*}`, `{alignat}`, `{alignat*}`,
	)
	newCommand = regexp.MustCompile(`\\(?:re)?newcommand\s*\{?\s*(\\[a-zA-Z]+)`)
	defines    = regexp.MustCompile(`\\(?:[gex]?def|let|(?:new|renew|provide)command|DeclareMathOperator)\b`)
)

func (t *Typesetter) typeset(req request) result {
	// Unlike KaTeX, MathJax lets \newcommand redefine a name, and \renewcommand define a new one.
	tex := newCommand.ReplaceAllStringFunc(mathJaxEnvironments.Replace(req.tex), func(command string) string {
		name := command[strings.LastIndexByte(command, '\\'):]
		return `\def` + name + `{}` + strings.Replace(command, `\newcommand`, `\renewcommand`, 1)
	})
	macros := t.vm.NewObject()
	for name, body := range mathJaxMacros {
		_ = macros.Set(name, body) // setting fails only on a frozen object
	}
	if req.defined != nil {
		for name, body := range req.defined.macros {
			_ = macros.Set(name, body)
		}
	}
	defining := defines.MatchString(tex)
	html, err := t.render(goja.Undefined(), t.vm.ToValue(tex), t.vm.ToValue(map[string]any{
		"displayMode": req.display,
		"macros":      macros,
		"globalGroup": defining,
		"strict":      "ignore",
		"maxSize":     50, // em
	}))
	if err != nil {
		if !req.display && strings.Contains(err.Error(), "only in display") {
			req.display = true
			return t.typeset(req)
		}
		return result{err: syntaxError(err), defined: req.defined}
	}

	r := result{Formula: Formula{html.String(), fontsOf(html.String())}, defined: req.defined}
	if defining {
		r.defined = &definitions{map[string]goja.Value{}}
		for _, name := range macros.Keys() {
			if !strings.HasPrefix(name, `\df@`) { // these hold this formula's \tag, which the next must not inherit
				r.defined.macros[name] = macros.Get(name)
			}
		}
	}
	return r
}

func syntaxError(err error) SyntaxError {
	if _, ok := errors.AsType[*goja.InterruptedError](err); ok {
		return SyntaxError(fmt.Sprintf("not typeset within the limit of %v", maxTime))
	}
	thrown, ok := errors.AsType[*goja.Exception](err)
	if !ok {
		return "nested too deeply"
	}
	if object, ok := thrown.Value().(*goja.Object); ok {
		if message := object.Get("rawMessage"); message != nil {
			return SyntaxError(message.String())
		}
	}
	return SyntaxError(thrown.Value().String())
}
