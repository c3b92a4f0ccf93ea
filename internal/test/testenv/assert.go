package testenv

import (
	"strings"
	"testing"
	"time"
)

// Patience is how long a test waits for something that should happen. It is
// long enough for a busy machine, as no test measures time.
const Patience = 5 * time.Minute

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Contains fails the test for each wanted text that got lacks.
func Contains(t testing.TB, what, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%s: %.1000q lacks %q", what, got, want)
		}
	}
}

// Eventually waits until a condition holds, and ends the test if it never does.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
