package cache

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func newCache(t *testing.T, maxSize int64) (c Cache, dir string) {
	top := t.TempDir()
	t.Setenv("KNIGHTBOOK_CACHE", top)
	return Cache{Name: "things", MaxSize: maxSize}, filepath.Join(top, "things")
}

func TestGetOrMake(t *testing.T) {
	c, dir := newCache(t, 1000)
	builds := 0
	get := func(err error) string {
		data, _ := c.GetOrMake("a", func() ([]byte, error) { builds++; return []byte("one\ntwo"), err })
		return string(data)
	}
	get(errors.New("a failure is not kept"))
	if get(nil); get(nil) != "one\ntwo" || builds != 2 {
		t.Errorf("%d builds, want 2", builds)
	}
	for _, size := range []int64{12, 9, 3, 0} {
		if err := os.Truncate(filepath.Join(dir, "a"), size); err != nil {
			t.Fatal(err)
		}
		if before := builds; get(nil) != "one\ntwo" || builds != before+1 {
			t.Errorf("a file that was cut to %d bytes was not made again", size)
		}
	}
}

func TestWhatIsPruned(t *testing.T) {
	c, dir := newCache(t, 40) // two entries
	put := func(key Key, age time.Duration) {
		c.Put(key, []byte("ten bytes."))
		if err := os.Chtimes(filepath.Join(dir, string(key)), time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want string) {
		t.Helper()
		entries, _ := os.ReadDir(dir)
		got := ""
		for _, entry := range entries {
			got += entry.Name()
		}
		if got != want {
			t.Errorf("the cache holds %q, want %q", got, want)
		}
	}
	put("a", maxAge+time.Hour)
	put("b", 3*time.Hour)
	expect("b")
	put("c", 2*time.Hour)
	c.Get("b")
	put("d", 0)
	expect("bd")
}

func TestKeysKeepTheirPartsApart(t *testing.T) {
	if KeyOf("a b", "c") == KeyOf("a", "b c") || KeyOf("a", 1) == KeyOf("a", 2) {
		t.Error("different parts have the same key")
	}
}

func TestWithoutAFolder(t *testing.T) {
	c, dir := newCache(t, 1000)
	if err := os.WriteFile(dir, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if data, err := c.GetOrMake("a", func() ([]byte, error) { return []byte("made"), nil }); string(data) != "made" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
}
