// Package dataset reads a CSV file into structs, and summarises rows by a key.
//
//	type Goal struct{ Team string; Goals int }
//
//	goals := show.Must(dataset.ReadCSV[Goal]("goals.csv"))
//	byTeam := dataset.Summarise(goals, func(g Goal) string { return g.Team }, func(g Goal) int { return g.Goals })
//	show.Table(byTeam)
//	show.Figure(plot.Distribution("mean goals", byTeam.Means()))
//
// [Summarise] and [GroupBy] take any slice, such as the results of a simulation.
// For other statistics, cells can use gonum.org/v1/gonum/stat and its distuv.
//
// A file that a spreadsheet saved reads the same as a clean one, by the rules
// below. What they do not settle is an error that names the line and the column.
//
// # Text and rows
//
// A file is UTF-8, or UTF-16 with a byte order mark, and its lines end in LF, CRLF
// or CR. Commas, semicolons or tabs separate the cells, or else the character that
// a first line such as "sep=|" names. A cell in double quotes may hold any of these.
// Spaces around a cell's text are dropped. Rows whose cells are all empty are skipped,
// but in a file of one column they are missing values, unless they come last.
//
// All rows must have the same number of cells, with nothing to the right of the
// last heading. A last row that begins with "Total", "Sum", "Average" or "Mean"
// is an error, unless another row does too.
//
// # Headings
//
// Each field needs a column of its name, or of the name in a tag such as
// `csv:"Goals (home)"`. Case, spaces, hyphens, points and underscores do not
// count. The tag `csv:"-"` leaves a field out, and other columns are ignored.
//
// The headings are the first row that has all these names, so a title may stand above them.
//
// # Cells
//
//	Field        Takes
//	string       any text
//	float64      1234.5, 1,234.5, 1.234,5, 1 234,5, 1'234.5, 1.2345E+03, or 12% for 0.12
//	int          the same if it is whole, but with no exponent, which may hide lost digits
//	bool         true, false, yes, no, t, f, 1 or 0, in any case
//	time.Time    2026-01-31, with or without a time; UTC unless it names an offset
//
// Other sizes of number work too, and so does a type with an UnmarshalText method.
//
// A number, bool or time is missing if its cell is empty, NA, N/A, #N/A or NaN.
// That is an error, unless the field is a pointer such as *float64, which is then nil.
//
// # The decimal mark
//
// A file has one decimal mark. A number that reads both ways, such as 1,234 or
// 1.234, follows those that do not, such as 2,5, in any column that is read.
// If there are none it is an error, which [DecimalPoint] or [DecimalComma] settles.
// But a file with commas between its cells, and no decimal comma in any column, is
// English: there 1.234 suits a float field, and "1,234" an integer field.
package dataset
