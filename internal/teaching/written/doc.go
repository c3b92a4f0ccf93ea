// Package written keeps the points and comments that a teacher gives to answers in written.csv.
//
// Points belong to one answer of one student to one question. So an answer that changes gets
// a new row, and the old one stays for as long as it has points or a comment.
//
// A spreadsheet may reorder, drop or alter rows, so a second file remembers every row that was
// ever written, with what was last entered in it. A row that is missing from the sheet comes back
// from there. A row whose answer has been altered still counts if that student has given only one answer
// to that question. The sheet is written only when its rows change. If it then has more than this
// package would write again, such as a column of notes, [Sheet.Save] has it set aside.
package written
