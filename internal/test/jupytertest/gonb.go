//go:build unix

package jupytertest

import (
	"encoding/json"
	"path/filepath"

	"example.com/knightbook/internal/test/testenv"
)

// RegisterGoNB makes the GoNB on PATH known to the user's Jupyter. GoNB's own
// installer would insist on gopls, which running cells does not need.
func (u *User) RegisterGoNB() {
	u.Helper()
	spec, _ := json.Marshal(map[string]any{
		"argv":           []string{testenv.GoNB(u), "--kernel", "{connection_file}"},
		"display_name":   "Go (gonb)",
		"language":       "go",
		"interrupt_mode": "message",
	})
	testenv.WriteFile(u, filepath.Join(u.JupyterDir, "data", "kernels", "gonb", "kernel.json"), string(spec))
}
