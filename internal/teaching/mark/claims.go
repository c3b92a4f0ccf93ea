package mark

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"sync"
)

// verdicts holds, by key, those that have been reached and those that a
// hand-in has undertaken to reach. Each is added to a file at once, so a later
// marking does not repeat it, even after this one is interrupted.
type verdicts struct {
	mu   sync.Mutex
	all  map[string]*pending
	file *os.File
}

type pending struct {
	verdict
	ready chan struct{} // closed once the verdict is set
}

// A record is a line of the file.
type record struct {
	Key string `json:"key"`
	verdict
}

func openVerdicts(path string) (*verdicts, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	v := &verdicts{all: map[string]*pending{}, file: file}
	ready := make(chan struct{})
	close(ready)
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var r record
		if json.Unmarshal(lines.Bytes(), &r) == nil { // a line that was cut short is only work to do again
			v.all[r.Key] = &pending{r.verdict, ready}
		}
	}
	return v, nil
}

// claim returns a key's verdict, and reports whether it is for the caller to reach.
func (v *verdicts) claim(key string) (p *pending, mine bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if p = v.all[key]; p != nil {
		return p, false
	}
	v.all[key] = &pending{ready: make(chan struct{})}
	return v.all[key], true
}

// set ends a claim.
func (v *verdicts) set(key string, reached verdict) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.all[key].verdict = reached
	close(v.all[key].ready)
	if reached.provisional {
		return nil
	}
	line, err := json.Marshal(record{key, reached})
	if err == nil {
		_, err = v.file.Write(append([]byte{'\n'}, line...))
	}
	return err
}

func (p *pending) wait(ctx context.Context) (verdict, error) {
	select {
	case <-p.ready:
		return p.verdict, nil
	case <-ctx.Done():
		return verdict{}, ctx.Err()
	}
}
