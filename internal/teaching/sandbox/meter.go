package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// The meter is a global that holds fuel. Each step takes one unit, and when
// none is left the program calls the host. Adding an import would renumber
// every function, so the call goes to one that all Go programs have, and that
// has nothing else to do with a single thread.
const (
	fuelExport   = "fuel"
	refuelImport = "sched_yield"
	tank         = 200_000
)

// The sections of a module that the meter reads or changes.
const (
	importSection = 2
	globalSection = 6
	exportSection = 7
	codeSection   = 10
)

var errNotGo = errors.New("the program is not WebAssembly as Go's linker writes it")

// meter returns the module with its steps counted. The format is that of
// https://webassembly.github.io/spec/core/binary/, as far as Go uses it.
func meter(wasm []byte) ([]byte, error) {
	const header = "\x00asm\x01\x00\x00\x00"
	if !bytes.HasPrefix(wasm, []byte(header)) {
		return nil, errNotGo
	}
	out := append(make([]byte, 0, len(wasm)*9/8), header...)
	var fuel, refuel uint64
	var m *rewriter
	imported := false
	for r := (&reader{data: wasm[len(header):]}); len(r.data) > 0; {
		id := r.byte()
		section := &reader{data: r.bytes(r.uint())}
		body := section.data
		switch id {
		case importSection:
			refuel, imported = findImport(section, refuelImport)
		case globalSection:
			fuel = section.uint()
			body = slices.Concat(binary.AppendUvarint(nil, fuel+2), section.data,
				appendInt([]byte{typeI64, mutable, opI64Const}, tank), []byte{opEnd}, // the fuel
				[]byte{typeI32, mutable, opI32Const, 0, opEnd}) // room for one operand
			m = newRewriter(fuel, refuel)
		case exportSection:
			const global = 3
			body = slices.Concat(binary.AppendUvarint(nil, section.uint()+1), section.data,
				[]byte{byte(len(fuelExport))}, []byte(fuelExport), binary.AppendUvarint([]byte{global}, fuel))
		case codeSection:
			if m == nil || !imported {
				return nil, errNotGo
			}
			body = m.functions(section)
		}
		if r.failed || section.failed {
			return nil, errNotGo
		}
		out = append(binary.AppendUvarint(append(out, id), uint64(len(body))), body...)
	}
	return out, nil
}

// findImport returns the index of an imported function. Go imports nothing else.
func findImport(r *reader, name string) (index uint64, found bool) {
	for i, n := uint64(0), r.uint(); i < n && !r.failed; i++ {
		r.bytes(r.uint()) // the module's name
		if string(r.bytes(r.uint())) == name {
			index, found = i, true
		}
		if kind := r.byte(); kind != 0 {
			r.fail()
		}
		r.uint() // the type
	}
	return index, found
}

// A reader takes values off the front of its data. Once it has failed, it gives zeros.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) fail() { r.data, r.failed = nil, true }

func (r *reader) bytes(n uint64) []byte {
	if n > uint64(len(r.data)) {
		r.fail()
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) byte() byte {
	if b := r.bytes(1); len(b) == 1 {
		return b[0]
	}
	return 0
}

// uint reads a number in LEB128. It also serves to pass over a signed one.
func (r *reader) uint() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if n |= uint64(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

// appendInt appends a number that is not negative, in signed LEB128.
func appendInt(b []byte, n uint64) []byte {
	for ; n >= 0x40; n >>= 7 {
		b = append(b, byte(n)|0x80)
	}
	return append(b, byte(n))
}
