package sandbox

import (
	"slices"

	"example.com/knightbook/internal/cell/wasm"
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

// meter returns the module with its steps counted.
func meter(binaryModule []byte) ([]byte, error) {
	m, err := wasm.Parse(binaryModule)
	if err != nil {
		return nil, err
	}
	refuel := slices.Index(m.Imports, refuelImport)
	if refuel < 0 {
		return nil, wasm.ErrNotGo
	}
	fuel := m.AddGlobal(wasm.TypeI64, tank)
	m.AddGlobal(wasm.TypeI32, 0) // room for one operand
	m.ExportGlobal(fuelExport, fuel)
	w := newRewriter(fuel, uint64(refuel))
	var code []wasm.Instruction
	for i := range m.Functions {
		f := &m.Functions[i]
		if code, err = wasm.Decode(code[:0], f.Code); err != nil {
			return nil, err
		}
		shortenJumps(code)
		f.Code = w.count(make([]byte, 0, len(f.Code)*9/8), code)
	}
	return m.Bytes(), nil
}
