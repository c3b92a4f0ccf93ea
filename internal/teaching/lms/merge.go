package lms

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// KeepEdits is a three-way merge of gradebooks. It returns latest with the cells in which the
// teacher's edited sheet differs from the earlier one. Clashes describes the cells that latest
// changed too. It reports false if the sheets' columns differ, or the teacher added or removed rows.
func KeepEdits(earlier, edited, latest []byte) (merged []byte, clashes []string, ok bool) {
	var sheets [3]*table
	for i, data := range [][]byte{earlier, edited, latest} {
		t, err := readTable(data)
		if err != nil || len(t.rows) == 0 || i > 0 && !slices.Equal(texts(t.rows[0]), texts(sheets[0].rows[0])) {
			return nil, nil, false
		}
		sheets[i] = t
	}
	headings := texts(sheets[0].rows[0])
	was, is, now := sheets[0].byID(), sheets[1].byID(), sheets[2].byID()
	if len(was) != len(is) {
		return nil, nil, false
	}
	var changed []field
	for id, row := range is {
		if was[id] == nil {
			return nil, nil, false
		}
		for i, cell := range row {
			if sameValue(cell.text, was[id][i].text) {
				continue
			}
			if now[id] == nil {
				return nil, nil, false
			}
			target := now[id][i]
			if !sameValue(target.text, was[id][i].text) && !sameValue(target.text, cell.text) {
				clashes = append(clashes, fmt.Sprintf("under %q, %s keeps your %s in place of the new %s", headings[i], row[0].text, cell.text, target.text))
			}
			if decimal.MatchString(cell.text) && sheets[1].separator == ';' && sheets[2].separator != ';' {
				cell.text = strings.Replace(cell.text, ",", ".", 1)
			}
			changed = append(changed, field{cell.text, target.start, target.end})
		}
	}
	slices.Sort(clashes)
	return sheets[2].replace(changed), clashes, true
}

// byID returns the rows that are not empty. Their key is Moodle's identifier, or Canvas's columns up
// to the ID.
func (t *table) byID() map[string][]field {
	rows, id := map[string][]field{}, max(slices.Index(texts(t.rows[0]), "ID"), 0)
	for _, row := range t.rows[1:] {
		if cells := texts(row); strings.Join(cells, "") != "" {
			rows[strings.Join(cells[:id+1], "\n")] = row
		}
	}
	return rows
}

// sameValue reports whether two cells are equal apart from spacing and the spelling of numbers,
// which a spreadsheet changes on saving.
func sameValue(a, b string) bool {
	number := func(text string) (float64, error) {
		return strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	}
	x, errA := number(a)
	y, errB := number(b)
	return slices.Equal(strings.Fields(a), strings.Fields(b)) || errA == nil && errB == nil && x == y
}
