package kernel

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
)

// A Connection is Jupyter's connection file: where a kernel is to listen, and
// the key that signs its messages.
type Connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	IOPub     int    `json:"iopub_port"`
	Stdin     int    `json:"stdin_port"`
	Heartbeat int    `json:"hb_port"`
	Scheme    string `json:"signature_scheme"`
	Key       string `json:"key"`

	path string // of the file
}

// ReadConnection reads and checks a connection file.
func ReadConnection(path string) (Connection, error) {
	c := Connection{path: path}
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("%s is not a connection file: %w", path, err)
	}
	switch {
	case c.IP == "" || min(c.Shell, c.Control, c.IOPub, c.Stdin, c.Heartbeat) <= 0:
		return c, fmt.Errorf("%s is not a connection file: it lacks an address or a port", path)
	case c.Transport != "tcp" && c.Transport != "ipc":
		return c, fmt.Errorf("%s: transport %q is not supported, only tcp and ipc", path, c.Transport)
	case c.Key != "" && c.Scheme != "hmac-sha256":
		return c, fmt.Errorf("%s: signature scheme %q is not supported, only hmac-sha256", path, c.Scheme)
	}
	return c, nil
}

func (c Connection) listen(port int) (net.Listener, error) {
	if c.Transport == "ipc" {
		return net.Listen("unix", fmt.Sprintf("%s-%d", c.IP, port))
	}
	host := c.IP
	if host == "*" {
		host = ""
	}
	return net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
}

// writeInner writes the connection file of a kernel that runs behind this one, with
// the same key and on free ports of the loopback interface.
func (c Connection) writeInner(dir string) (inner Connection, path string, err error) {
	inner = Connection{Transport: "tcp", IP: "127.0.0.1", Scheme: c.Scheme, Key: c.Key}
	for _, port := range []*int{&inner.Shell, &inner.Control, &inner.IOPub, &inner.Stdin, &inner.Heartbeat} {
		free, err := inner.listen(0)
		if err != nil {
			return inner, "", err
		}
		defer free.Close()
		*port = free.Addr().(*net.TCPAddr).Port
	}
	data, _ := json.Marshal(inner)                   // it has only strings and numbers
	path = filepath.Join(dir, filepath.Base(c.path)) // GoNB finds the kernel's id in the name
	return inner, path, os.WriteFile(path, data, 0o600)
}
