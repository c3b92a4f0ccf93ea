package sandbox

import (
	"io/fs"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
)

// Files are all that a program can read. It can write none.
type Files struct {
	FS  fs.FS  // nil for none
	Dir string // the folder in it where the program starts; "" for its root
}

func mount(files fs.FS, triedToWrite *bool) wazero.FSConfig {
	return wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(readOnly{&sysfs.AdaptFS{FS: files}, triedToWrite}, "")
}

// readOnly refuses each change, and notes that one was asked for.
type readOnly struct {
	sys.FS
	triedToWrite *bool
}

func (r readOnly) refuse() sys.Errno {
	*r.triedToWrite = true
	return sys.EROFS
}

func (r readOnly) OpenFile(path string, flag sys.Oflag, mode fs.FileMode) (sys.File, sys.Errno) {
	if flag&(sys.O_WRONLY|sys.O_RDWR|sys.O_CREAT|sys.O_TRUNC) != 0 {
		return nil, r.refuse()
	}
	return r.FS.OpenFile(path, flag, mode)
}

func (r readOnly) Mkdir(string, fs.FileMode) sys.Errno { return r.refuse() }
func (r readOnly) Rename(_, _ string) sys.Errno        { return r.refuse() }
func (r readOnly) Unlink(string) sys.Errno             { return r.refuse() }
