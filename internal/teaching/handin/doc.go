// Package handin finds the notebooks among what a class hands in: files,
// folders and zips, and zips within those. It reads zips in place, and so
// writes nothing.
//
// Moodle's and Canvas's names give the student, whatever else they attached. Otherwise the student is the
// hand-in's folder where each student has one, and else its file name. A folder is no student if its whole
// name is such as late, monday or submissions, if it holds several notebooks with names of their own, or if
// it holds only folders, several of which have the same notebook.
package handin
