package exercise

import "example.com/knightbook/knightlib/chance"

// These experiments have no exact answer, as they draw again and again.
func ExampleClumsyHost() {
	for _, hostKnows := range []bool{false, true} {
		ClumsyHost(func(d *chance.Dice, doors int) bool {
			prize, opened := d.IntN(doors), 0
			for opened == 0 || hostKnows && opened == prize {
				opened = d.IntN(doors)
			}
			d.Given(opened != prize)
			return prize == 0
		})
	}
	// Output:
	// Correct.
	// Not yet: with 3 doors, your experiment returns true with a chance of about 0.33, which is not right.
}
