package plot_test

import (
	"testing"

	"example.com/knightbook/internal/assets/bundle"
)

func TestBundleIsCurrent(t *testing.T) {
	if err := bundle.CheckCurrent("browser/main.js", "browser.min.js"); err != nil {
		t.Error(err)
	}
}
