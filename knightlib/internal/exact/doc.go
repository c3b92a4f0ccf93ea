// Package exact holds the big-integer arithmetic behind the exact answers.
//
// First returns (returns.go) use a recurrence for the walks along one axis, in place of
// a sum of products. Mean times and package markov (solve.go) factor their matrix once
// modulo a prime, and then find the fractions digit by digit, which is Dixon's method.
package exact
