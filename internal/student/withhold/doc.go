// Package withhold takes out of a notebook's text what its readers must not get: the solutions
// and hidden checks for students, and for everyone what is tagged as removed.
// It reads and writes no file.
//
// # Near misses
//
// Only the spellings in docs/teaching.md withhold. What looks like one and is not is an error at its line:
//
//   - a tag, a key, an option of a fence or of a ::: block, an HTML class or a <summary> that has the word
//     solution or hidden in it;
//   - a comment that has such a word alone, first in capitals, or beside begin, start or end, and a line of
//     prose that has no more than that. A plain sentence such as "The solution starts from a1." is no marker.
//
// A footnote or a link's definition is withheld with the text that used it.
//
// # Checks that lose their hidden lines
//
// A check that has lost a hidden region, and can now return only nil, would call any answer correct. Students
// get a line in its place that prints "This exercise is checked after you hand it in." An exercise whose checks
// are all hidden, by regions or as hidden-check cells, prints that too, and gets the tag checked-on-hand-in.
// A check in a package cannot be rewritten so: if it passes the starter once its hidden lines are gone, that
// is an error.
package withhold
