// Package lms knows how Moodle and Canvas name what students hand in, and in what
// form they take marks and feedback back. It reads and writes no file.
//
// A sheet's rows are matched by ID. For Moodle the names must also share a word, as a group's number may be
// a stranger's. Only Moodle's worksheet tells a group's number from a student's, so its feedback needs that
// sheet. A sheet may have been saved again with commas, semicolons or tabs, in UTF-8.
package lms
