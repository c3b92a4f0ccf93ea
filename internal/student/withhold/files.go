package withhold

import (
	"iter"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
)

// This file says what a program may do to files. It knows what is harmless, and suspects all else.

const (
	module   = "example.com/knightbook"
	plotPath = module + "/knightlib/plot"
)

// Local is what is known of the packages on the author's disk. Its zero value knows of none.
type Local struct {
	Catalog cell.Catalog
	// LibraryUsesFiles says that the author has added to the library what may handle files.
	LibraryUsesFiles bool
	// Fileless are the author's own packages that import only what opens no file.
	Fileless []string
}

// fileless are the packages that open no file of the author's, whatever they are given.
var fileless = strings.Fields(`
	bufio bytes cmp compress/flate compress/gzip compress/zlib container/heap container/list container/ring context
	crypto/md5 crypto/rand crypto/sha1 crypto/sha256 crypto/sha512 embed encoding/base32 encoding/base64 encoding/binary
	encoding/csv encoding/gob encoding/hex encoding/json encoding/xml errors flag fmt hash hash/crc32 hash/fnv hash/maphash
	html image image/color image/color/palette image/draw image/gif image/jpeg image/png io iter log log/slog maps math
	math/big math/bits math/cmplx math/rand math/rand/v2 net/url path reflect regexp runtime slices sort strconv strings sync
	sync/atomic testing text/scanner text/tabwriter time unicode unicode/utf16 unicode/utf8 unique unsafe

	example.com/knightbook/knightlib example.com/knightbook/knightlib/markov example.com/knightbook/knightlib/chance example.com/knightbook/knightlib/plot
	example.com/knightbook/knightlib/show example.com/knightbook/notebooks/exercise example.com/knightbook/notebooks/verify
	github.com/go-echarts/go-echarts/v2/charts github.com/go-echarts/go-echarts/v2/components
	github.com/go-echarts/go-echarts/v2/opts github.com/go-echarts/go-echarts/v2/types
	github.com/janpfeifer/gonb/gonbui gonum.org/v1/gonum/stat gonum.org/v1/gonum/stat/distuv`)

// readers are, by package, the names that may read a file but write none. Nil stands for all.
var readers = map[string][]string{
	"archive/zip": nil, "html/template": nil, "io/fs": nil, "path/filepath": nil, "text/template": nil,
	"io/ioutil": {"ReadAll", "ReadDir", "ReadFile"},
	"os": strings.Fields(`Args DirEntry DirFS ErrNotExist Exit File FileInfo Getenv Getwd IsNotExist LookupEnv Lstat
		ModePerm O_APPEND O_CREATE O_EXCL O_RDONLY O_RDWR O_TRUNC O_WRONLY Open ReadDir ReadFile Stat Stderr Stdin Stdout`),
	module + "/knightlib/dataset": strings.Fields(`DecimalComma DecimalPoint Group GroupBy Number Option ReadCSV Summaries Summarise Summary`),
}

// IsFileless reports whether a package, as it is released, is known to open no file of the author's.
func IsFileless(path string) bool { return slices.Contains(fileless, path) }

func (s symbol) mayRead() bool { return !IsFileless(s.path) }

func (s symbol) mayWrite() bool {
	names, known := readers[s.path]
	return s.mayRead() && (!known || names != nil && !slices.Contains(names, s.name))
}

// isOpaque reports whether the program is no Go, or uses a library that may do anything.
func (p program) isOpaque() bool {
	return p.Err != nil ||
		p.local.LibraryUsesFiles && slices.ContainsFunc(p.symbols(), func(s symbol) bool { return cell.Within(s.path, module) })
}

// usesFiles reports whether the program may read or write a file.
func (p program) usesFiles() bool {
	return p.isOpaque() || len(p.Dialect.Commands) > 0 ||
		slices.ContainsFunc(p.reaches, func(d *declarations.Decl) bool { return d.Embeds }) || slices.ContainsFunc(p.symbols(), symbol.mayRead)
}

// everyName is a catalog in which each name stands for some package, so that none that code
// uses without an import is passed over. One that it does not know gets a path that no package has.
type everyName struct{ cell.Catalog }

// Named implements [cell.Catalog]. A local package comes first, as it may share its name with a harmless one.
func (c everyName) Named(name string) iter.Seq[[]cell.Candidate] {
	groups := slices.Collect(c.Catalog.Named(name))
	path, known := knownByName[name]
	if !known && len(slices.Concat(groups...)) > 0 {
		return slices.Values(groups)
	} else if !known {
		path = "?" + name
	}
	return slices.Values(append(groups, []cell.Candidate{{Path: path, Exports: func(string) bool { return true }}}))
}

// knownByName has a path for each name. Packages that share a name do the same to files.
var knownByName = func() map[string]string {
	paths := map[string]string{}
	for _, path := range fileless {
		paths[declarations.AssumedName(path)] = path
	}
	for path := range readers {
		paths[declarations.AssumedName(path)] = path
	}
	return paths
}()
