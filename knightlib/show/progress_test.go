package show

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// watch runs work against a bar on a fake clock, and returns what was drawn.
func watch(t *testing.T, work func(update func(done, total int))) (percents []int, took time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		var last time.Time
		began := time.Now()
		b := &bar{draw: func(percent int) {
			if gap := time.Since(last); gap < 100*time.Millisecond {
				t.Errorf("%d%% was drawn %v after the update before it", percent, gap)
			}
			last, percents = time.Now(), append(percents, percent)
		}}
		work(b.update)
		took = time.Since(began)
	})
	return percents, took
}

func TestBarDrawsTenTimesASecondAndEndsFull(t *testing.T) {
	got, _ := watch(t, func(update func(done, total int)) {
		for done := range 2051 {
			update(done, 2050)
			time.Sleep(time.Millisecond)
		}
	})
	if len(got) != 22 || got[0] != 0 || got[21] != 100 || !slices.IsSorted(got) {
		t.Errorf("a job of 2.05 s was drawn as %v", got)
	}
}

func TestBarDoesNotSlowManyShortJobs(t *testing.T) {
	got, took := watch(t, func(update func(done, total int)) {
		for range 1000 {
			update(1, 2)
			time.Sleep(time.Millisecond)
			update(2, 2)
		}
	})
	if !slices.Equal(got, []int{50, 100}) || took > 1100*time.Millisecond {
		t.Errorf("1,000 jobs of 1 ms took %v and were drawn as %v", took, got)
	}
}

func TestBarTakesAnyNumbers(t *testing.T) {
	for _, c := range []struct{ done, total, want int }{{0, 0, 100}, {-5, 10, 0}, {11, 10, 100}, {1e15 - 1, 1e15, 99}, {-1, 0, 0}} {
		if got, _ := watch(t, func(update func(done, total int)) { update(c.done, c.total) }); !slices.Equal(got, []int{c.want}) {
			t.Errorf("%d of %d was drawn as %v, want %d", c.done, c.total, got, c.want)
		}
	}
}
