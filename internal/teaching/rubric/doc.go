// Package rubric reads the exercises in a teacher's notebook, recognises a
// hand-in of it, and composes programs that run the teacher's checks on the
// student's answers. It starts no process and reads no file.
//
// A program has two sides. The student's is what Run All has where the hand-in
// checks the exercise (work.go, view.go). The teacher's is the check, with its
// helpers and model solutions, from the teacher's notebook (check.go). Only a
// check's use of an answer crosses over, with the types and the state that this takes.
//
// A question has no code. Its cell in a hand-in is found by its words, its id and its tag (replies.go).
//
// # Which declarations are answers
//
// The answers are the declarations of the exercise's cell that hold a solution. One that lies wholly in a
// region is the teacher's own helper, unless students' code names it or the cell has no other answer. Without
// a region, the answers are the cell's types and functions, or failing functions its variables and constants.
//
// # The student's side
//
// It is the declarations down to the cell that runs the check, their start-up code, and the student's own
// statements above the check. If several cells run the check, one that passes is enough. If none runs it, or
// only on the starter, the cells that declare the answer count. Of many, the first and the last seven are tried.
// A name that Run All lacks there comes from the rest of the hand-in, and else from the student edition. An
// answer must keep its name, or stand under a new one in the same check.
//
// # What crosses over
//
//   - An answer is the student's where the check names it, or where a helper does that leads to this exercise's
//     answer. In a model solution it never is.
//   - A type that both the check and the model solution use is the student's, if it still has the teacher's
//     fields. The teacher's code calls the teacher's methods on it.
//   - A variable that both use is the student's if it is an error or a channel, or if either assigns to it or
//     calls a pointer method on it. So a check can set an input or count calls.
//
// A hidden check takes a number in a variable as the starter's type, so var variance = 90 fits where the
// starter had 0.0.
package rubric
