package live

import (
	"bytes"
	"encoding/binary"
)

// A table is a run of records of one width: its offset, its length and that width, in bytes.
type table [3]int

// objectTables gives the tables of a Go object file, each by its first block, the block
// after its last, and its width: symbols, indexes, relocations and auxiliary symbols.
var objectTables = [][3]int{{3, 8, 21}, {11, 14, 4}, {14, 15, 23}, {15, 16, 9}}

// byColumn rewrites the tables in a compiled package column by column, which makes it an
// eighth smaller once gzipped. It returns them, and byRow in browser/columns.js turns them
// back. So if a later Go lays out its files in another way, only the saving is lost.
func byColumn(archive []byte) []table {
	const magic, blocksAt, blocks = "\x00go120ld", 20, 17
	tables := []table{}
	start := bytes.Index(archive, []byte(magic))
	if start < 0 || start+blocksAt+4*blocks > len(archive) {
		return tables
	}
	block := func(i int) int { return start + int(binary.LittleEndian.Uint32(archive[start+blocksAt+4*i:])) }
	done := start + blocksAt + 4*blocks
	for _, t := range objectTables {
		from, to, width := block(t[0]), block(t[1]), t[2]
		if from < done || to <= from || to > len(archive) || (to-from)%width != 0 {
			continue
		}
		rows := (to - from) / width
		for i, b := range bytes.Clone(archive[from:to]) {
			archive[from+i%width*rows+i/width] = b
		}
		tables, done = append(tables, table{from, to - from, width}), to
	}
	return tables
}
