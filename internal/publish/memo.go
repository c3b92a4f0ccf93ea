package publish

import (
	"context"
	"maps"
	"sync"
)

// A memo keeps the results of slow jobs from one build to the next. A job goes on
// when the build that started it is cancelled, in case the next one wants it too.
type memo[T any] struct {
	mu   sync.Mutex
	jobs map[string]*job[T]
}

type job[T any] struct {
	cancel context.CancelFunc
	done   chan struct{}
	result T
	err    error
}

// get returns the result for key, and starts work only if no job has that key.
// A failure is not kept, as its cause may lie outside what the key covers.
func (m *memo[T]) get(ctx context.Context, key string, work func(context.Context) (T, error)) (result T, err error) {
	m.mu.Lock()
	j := m.jobs[key]
	if j == nil || j.ended() && j.err != nil {
		jobCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
		j = &job[T]{cancel: cancel, done: make(chan struct{})}
		if m.jobs == nil {
			m.jobs = make(map[string]*job[T])
		}
		m.jobs[key] = j
		go func() {
			defer close(j.done)
			defer cancel()
			j.result, j.err = work(jobCtx)
		}()
	}
	m.mu.Unlock()

	select {
	case <-j.done:
		return j.result, j.err
	case <-ctx.Done():
		return result, ctx.Err()
	}
}

func (j *job[T]) ended() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// keep stops and forgets every job but those with the given keys. It returns how
// many of these have their result.
func (m *memo[T]) keep(keys ...string) (ready int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	dropped := maps.Clone(m.jobs)
	for _, key := range keys {
		if j := dropped[key]; j != nil && j.ended() && j.err == nil {
			ready++
		}
		delete(dropped, key)
	}
	for _, j := range dropped {
		j.cancel()
	}
	for key, j := range dropped {
		<-j.done
		delete(m.jobs, key)
	}
	return ready
}
