package notebook

import (
	"testing"

	"example.com/knightbook/internal/protocol/display"
)

func TestCloneSharesNothing(t *testing.T) {
	text := fixture(t, "jupyter.ipynb")
	nb := parse(t, text)
	c := nb.Clone()
	c.Metadata["kernelspec"].(object)["name"] = "x"
	c.Cells[0].Attachments["a.png"]["image/png"] = "x"
	c.Cells[3].Metadata["tags"].([]any)[0] = "x"
	c.Cells[3].Outputs[1].Data["application/json"].([]any)[0] = "x"
	c.Cells[3].Outputs[1].Data[display.SetupMIME] = "x"
	c.Cells[3].Outputs[4].Traceback[0] = "x"
	c.DropTransient()
	if got := len(c.Cells[3].Outputs); got != 4 {
		t.Errorf("%d outputs are left of 5, one of them transient", got)
	}
	if string(marshal(t, nb)) != text {
		t.Error("changing the clone changed the original")
	}
}
