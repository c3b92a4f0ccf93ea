package lms

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Gradebook is Moodle's grading worksheet or Canvas's gradebook export, with the column that is to be filled in.
type Gradebook struct {
	System  System
	Entries []*Entry

	table        *table
	hasGroups    bool // it has a column of that name, as the worksheet of group work does
	decimalComma bool
	changed      []field
}

// An Entry is one person's row.
type Entry struct {
	Name  string
	ID    string
	Grade string // as the sheet has it

	maximum float64  // 0 if the sheet names none
	cell    field    // of the grade
	details []string // Moodle's group; if no heading names that column, every cell that might be it
	label   string   // Moodle's word before the ID, which stands for an anonymous name
}

var (
	participant = regexp.MustCompile(`^(\D+?)\s*(\d+)$`)
	assignment  = regexp.MustCompile(`^(.*?)\s*\(\d+\)$`)
	decimal     = regexp.MustCompile(`^\d+([.,]\d+)?$`)
)

// ReadGradebook reads a sheet. Column is the heading of the grades, or "" if the sheet should tell.
func ReadGradebook(data []byte, column string) (*Gradebook, error) {
	t, err := readTable(data)
	if err != nil {
		return nil, err
	}
	if len(t.rows) < 2 {
		return nil, errors.New("it has no students")
	}
	g := &Gradebook{table: t}
	headings := texts(t.rows[0])
	if id := slices.Index(headings, "ID"); id == 1 || id == 2 { // after the name, or its two parts
		err = g.readCanvas(headings, id, column)
	} else if participant.MatchString(texts(t.rows[1])[0]) {
		err = g.readMoodle(headings, column)
	} else {
		err = errors.New(`it is neither Moodle's grading worksheet, whose rows begin like "Participant 12", nor Canvas's gradebook, whose second heading is "ID"`)
	}
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, e := range g.Entries {
		if seen[e.ID] {
			return nil, fmt.Errorf("two rows have the ID %s", e.ID)
		}
		seen[e.ID] = true
	}
	return g, nil
}

func texts(row []field) []string {
	all := make([]string, len(row))
	for i, f := range row {
		all[i] = strings.TrimSpace(f.text)
	}
	return all
}

// number reads a maximum, and notes how the sheet writes its decimals.
func (g *Gradebook) number(text string) (n float64, ok bool) {
	g.decimalComma = g.decimalComma || strings.Contains(text, ",")
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n, err == nil && decimal.MatchString(text) && n > 0
}

// readMoodle goes by the places of the columns, since their headings are translated: the
// identifier is the first, the name the second, and the maximum follows the grade.
func (g *Gradebook) readMoodle(headings []string, column string) error {
	g.System, g.decimalComma = Moodle, g.table.separator == ';'
	group := slices.Index(headings, "Group")
	g.hasGroups = group >= 0
	if column == "" {
		column = "Grade"
	}
	grade := slices.IndexFunc(headings, func(h string) bool { return strings.EqualFold(h, column) })
	if grade < 2 || grade+1 == len(headings) {
		return fmt.Errorf("it has no column %q with the maximum after it; if its headings are translated, name the grades' with --column. They are: %s", column, strings.Join(headings, ", "))
	}
	for n, row := range g.table.rows[1:] {
		cells := texts(row)
		if strings.Join(cells, "") == "" { // as a spreadsheet may leave at the end
			continue
		}
		m := participant.FindStringSubmatch(cells[0])
		maximum, ok := g.number(cells[grade+1])
		if m == nil {
			return fmt.Errorf("row %d: %q is no participant's identifier", n+2, cells[0])
		} else if !ok {
			return fmt.Errorf("row %d: under %q, %q is no maximum; the assignment must be graded in points", n+2, headings[grade+1], cells[grade+1])
		}
		e := &Entry{Name: cells[1], ID: m[2], Grade: cells[grade], maximum: maximum, cell: row[grade], details: cells[2:grade], label: m[1]}
		if g.hasGroups {
			e.details = cells[group : group+1]
		}
		if headings[1] == "Status" { // the marking is anonymous
			e.Name = cells[0]
		}
		g.Entries = append(g.Entries, e)
	}
	return nil
}

func (g *Gradebook) readCanvas(headings []string, id int, column string) error {
	g.System, g.decimalComma = Canvas, g.table.separator == ';'
	var titles []string
	var chosen []int
	for i, heading := range headings {
		if m := assignment.FindStringSubmatch(heading); m != nil {
			if titles = append(titles, heading); column == "" || strings.EqualFold(column, heading) || strings.EqualFold(column, m[1]) {
				chosen = append(chosen, i)
			}
		}
	}
	if titles == nil {
		return errors.New(`it has no assignment, whose heading would end in a number, as in "Week 3 (417)"`)
	} else if len(chosen) != 1 {
		return fmt.Errorf("choose one assignment with --column. They are: %s", strings.Join(titles, ", "))
	}
	grade, maximum := chosen[0], 0.0
	for n, row := range g.table.rows[1:] {
		switch cells := texts(row); {
		case cells[id] == "": // Points Possible, in any language, or a row that says how grades are posted
			if points, ok := g.number(cells[grade]); ok {
				maximum = points
			}
		case strings.Trim(cells[id], "0123456789") != "":
			return fmt.Errorf("row %d: %q is no ID; a spreadsheet may have rounded it", n+2, cells[id])
		default:
			g.Entries = append(g.Entries, &Entry{Name: strings.Join(cells[:id], ", "), ID: cells[id], Grade: cells[grade], maximum: maximum, cell: row[grade]})
		}
	}
	return nil
}

// HasMaximum reports whether the sheet says what the entry's grade is out of.
func (e *Entry) HasMaximum() bool { return e.maximum > 0 }

// Set gives an entry a grade, scaled to the sheet's maximum if it has one, and returns it as it
// is written. It reports false and changes nothing if the entry has a word, such as EX for excused.
func (g *Gradebook) Set(e *Entry, points, outOf float64) (grade string, ok bool) {
	if e.Grade != "" && e.Grade != "-" && !decimal.MatchString(e.Grade) {
		return "", false
	}
	if e.HasMaximum() && outOf > 0 {
		points = points / outOf * e.maximum
	}
	if points = math.Round(points*100) / 100; e.HasMaximum() {
		points = min(points, e.maximum) // Moodle skips a grade above it
	}
	if grade = strconv.FormatFloat(points, 'f', -1, 64); g.decimalComma {
		grade = strings.Replace(grade, ".", ",", 1)
	}
	old, err := strconv.ParseFloat(strings.Replace(e.Grade, ",", ".", 1), 64)
	if err == nil && old == points {
		return e.Grade, true
	}
	g.changed = append(g.changed, field{grade, e.cell.start, e.cell.end})
	return grade, true
}

// Bytes returns the sheet with the grades that were set, and otherwise as it came.
func (g *Gradebook) Bytes() []byte { return g.table.replace(g.changed) }
