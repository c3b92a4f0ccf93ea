// Package wasm changes programs that Go's linker wrote as WebAssembly.
//
// [Deepen] lets a program recurse as deeply as it would on a real machine. The rest reads and
// writes the format of https://webassembly.github.io/spec/core/binary/, as far as Go uses it.
package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

const header = "\x00asm\x01\x00\x00\x00"

// The sections that are read or changed.
const (
	customSection = 0
	importSection = 2
	globalSection = 6
	exportSection = 7
	codeSection   = 10
)

// ErrNotGo says that a module cannot be read, or lacks a part that all Go programs have.
var ErrNotGo = errors.New("the program is not WebAssembly as Go's linker writes it")

// A Module is a program that can be changed. It shares the bytes that it was parsed from.
type Module struct {
	Imports   []string   // the names of the imported functions, which have the first indices
	Functions []Function // the others

	sections         []section
	globals, exports list
}

// A Function is one that the module defines.
type Function struct {
	Name string // empty if the program was linked with -s
	Code []byte

	locals []byte
}

type section struct {
	id   byte
	body []byte
}

// A list is the body of a section that can be added to.
type list struct {
	length uint64
	items  []byte
}

func (l *list) add(item ...[]byte) {
	l.length, l.items = l.length+1, slices.Concat(l.items, slices.Concat(item...))
}

func (l *list) bytes() []byte { return append(binary.AppendUvarint(nil, l.length), l.items...) }

// Parse reads a module, but not its functions' instructions.
func Parse(module []byte) (*Module, error) {
	rest, ok := bytes.CutPrefix(module, []byte(header))
	if !ok {
		return nil, ErrNotGo
	}
	m := &Module{}
	for r := (&reader{data: rest}); len(r.data) > 0; {
		id, body := r.byte(), r.sized()
		whole := section{id, body.data}
		switch id {
		case importSection:
			m.readImports(body)
		case globalSection:
			m.globals.length = body.uint()
			m.globals.items = body.data
		case exportSection:
			m.exports.length = body.uint()
			m.exports.items = body.data
		case codeSection:
			m.readFunctions(body)
		case customSection:
			if string(body.sized().data) == "name" {
				m.readNames(body)
				continue
			}
		}
		if r.failed || body.failed {
			return nil, ErrNotGo
		}
		m.sections = append(m.sections, whole)
	}
	return m, nil
}

// readImports takes only functions, as Go imports nothing else.
func (m *Module) readImports(r *reader) {
	for n := r.uint(); n > 0 && !r.failed; n-- {
		r.sized() // the module's name
		m.Imports = append(m.Imports, string(r.sized().data))
		if kind := r.byte(); kind != 0 {
			r.fail()
		}
		r.uint() // the type
	}
}

func (m *Module) readFunctions(r *reader) {
	for n := r.uint(); n > 0 && !r.failed; n-- {
		body := r.sized()
		whole := body.data
		for locals := body.uint(); locals > 0 && !body.failed; locals-- {
			body.uint()
			body.byte()
		}
		if body.failed {
			r.fail()
		}
		m.Functions = append(m.Functions, Function{Code: body.data, locals: whole[:len(whole)-len(body.data)]})
	}
}

// readNames reads the only part of the section that Go writes, which names the functions.
func (m *Module) readNames(r *reader) {
	r.byte()
	r = r.sized()
	for n := r.uint(); n > 0 && !r.failed; n-- {
		if i, name := r.uint()-uint64(len(m.Imports)), r.sized().data; i < uint64(len(m.Functions)) {
			m.Functions[i].Name = string(name)
		}
	}
}

// AddGlobal adds a variable of TypeI32 or TypeI64, and returns its index.
func (m *Module) AddGlobal(kind byte, value uint64) uint64 {
	const mutable = 1
	constant := byte(OpI32Const)
	if kind == TypeI64 {
		constant = OpI64Const
	}
	m.globals.add(AppendInt([]byte{kind, mutable, constant}, value), []byte{OpEnd})
	return m.globals.length - 1
}

// ExportGlobal lets the host reach a variable.
func (m *Module) ExportGlobal(name string, index uint64) {
	const global = 3
	m.exports.add(binary.AppendUvarint(nil, uint64(len(name))), []byte(name), Op(global, index))
}

// Bytes returns the module as it now is, without the names of its functions.
func (m *Module) Bytes() []byte {
	parts := [][]byte{[]byte(header)}
	for _, s := range m.sections {
		switch s.id {
		case globalSection:
			s.body = m.globals.bytes()
		case exportSection:
			s.body = m.exports.bytes()
		case codeSection:
			s.body = m.code()
		}
		parts = append(parts, Op(s.id, uint64(len(s.body))), s.body)
	}
	return slices.Concat(parts...)
}

func (m *Module) code() []byte {
	parts := [][]byte{binary.AppendUvarint(nil, uint64(len(m.Functions)))}
	for _, f := range m.Functions {
		parts = append(parts, binary.AppendUvarint(nil, uint64(len(f.locals)+len(f.Code))), f.locals, f.Code)
	}
	return slices.Concat(parts...)
}
