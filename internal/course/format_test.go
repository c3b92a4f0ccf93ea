package course

import (
	"testing"

	"example.com/knightbook/internal/test/testenv"
)

func TestFormatOfTheCheckoutIsCurrent(t *testing.T) {
	if got := Format(testenv.Root(t)); got != CurrentFormat {
		t.Errorf("the checkout has format %d, want %d", got, CurrentFormat)
	}
}

func TestFormatOfEachRelease(t *testing.T) {
	for version, want := range map[string]int{"0.1.0": FormatPlain, "0.2.0": FormatLive} {
		if got := Format(testenv.Release(t, version)); got != want {
			t.Errorf("release %s has format %d, want %d", version, got, want)
		}
	}
}
