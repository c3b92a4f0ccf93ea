package chance

const (
	maxPerm     = 10_000_000
	maxOutcomes = 2_000_000 // that differ, on either route
	maxSamples  = 50_000_000

	// Under Exact.
	maxRuns       = 50_000_000
	maxDraws      = 10_000 // in one run
	maxDrawsInAll = 2_000_000_000
)
