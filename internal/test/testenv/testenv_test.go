package testenv

import (
	"bytes"
	"testing"

	"example.com/knightbook/internal/assets/pin"
)

func TestAssetsAreThoseOfTheLockFile(t *testing.T) {
	Assets(t)
	cached, err := pin.ECharts.Cached()
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(cached, NodeModule(t, "echarts/dist/echarts.min.js")) {
		t.Error("package.json and package pin name different versions of ECharts")
	}
}
