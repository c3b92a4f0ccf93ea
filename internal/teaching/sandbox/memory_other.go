//go:build !unix

package sandbox

func (m *memory) reserve(size int64) error {
	m.space = make([]byte, size)
	return nil
}

func (m *memory) release() {}
