package publish

import (
	"context"
	"errors"
	"testing"
)

func TestMemoOutlivesTheCaller(t *testing.T) {
	var m memo[int]
	release := make(chan struct{})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := m.get(cancelled, "a", func(ctx context.Context) (int, error) {
		<-release
		return 1, ctx.Err()
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	close(release)
	if got, err := m.get(t.Context(), "a", func(context.Context) (int, error) { return 2, nil }); got != 1 || err != nil {
		t.Errorf("got %d, %v; want the first job's result", got, err)
	}
	if ready := m.keep("a", "b"); ready != 1 {
		t.Errorf("%d results are ready", ready)
	}
}

func TestMemoRetriesAFailure(t *testing.T) {
	var m memo[int]
	if _, err := m.get(t.Context(), "a", func(context.Context) (int, error) { return 0, errors.ErrUnsupported }); err == nil {
		t.Fatal("the error was lost")
	}
	if got, err := m.get(t.Context(), "a", func(context.Context) (int, error) { return 2, nil }); got != 2 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestMemoStopsWhatIsNotKept(t *testing.T) {
	var m memo[int]
	ctx, cancel := context.WithCancel(t.Context())
	cleaned := false
	_, _ = m.get(ctx, "a", func(ctx context.Context) (int, error) {
		cancel()
		<-ctx.Done()
		cleaned = true
		return 0, nil
	})
	if m.keep("b"); !cleaned || len(m.jobs) != 0 {
		t.Errorf("cleaned up: %v; jobs left: %d", cleaned, len(m.jobs))
	}
}
