package plot_test

import (
	"flag"
	"testing"
)

// TestMain seeds the property tests. Give -rapid.seed to try other cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
