package mark

import (
	"cmp"
	"embed"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/templates"
)

//go:embed pages.html pages.css
var pageFiles embed.FS

// pages has the templates "index", "question" and "feedback". They hold a student's text
// only as text, and have no script.
var pages = template.Must(template.New("").Funcs(template.FuncMap{
	"css": func() (template.CSS, error) {
		own, err := pageFiles.ReadFile("pages.css")
		return template.CSS(templates.BaseCSS + string(own)), err
	},
	"figure":   figure,
	"sentence": sentence,
	"link":     func(r *row) string { return feedbackDir + "/" + url.PathEscape(r.Page) },
	"questionLink": func(l *rubric.Lesson, e *rubric.Exercise) string {
		return (&url.URL{Path: questionPath(l, e)}).EscapedPath()
	},
	"count": number.Of,
}).ParseFS(pageFiles, "pages.html"))

func sentence(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") || strings.HasSuffix(text, "!") || strings.HasSuffix(text, "…") {
		return text
	}
	return text + "."
}

// An overview is what the index shows.
type overview struct {
	*results
	Marked, Unmarked int
	Groups           [][]doubt // by hand-in
	Lessons          []lessonOverview
}

type lessonOverview struct {
	*rubric.Lesson
	Rows        []*row
	Totals      int // how many of the rows have a total
	Mean, OutOf float64
	Tallies     []tally
}

// A tally is how a class did on one exercise.
type tally struct {
	*rubric.Exercise
	Solved, Percent int
	Commonest       []mistake
	Others          int // the wrong answers that are not among those
}

type mistake struct {
	Why   string
	Count int
}

func newOverview(class *results) overview {
	of := func(l *rubric.Lesson) []*row {
		return slices.DeleteFunc(slices.Clone(class.rows), func(r *row) bool { return r.Lesson != l })
	}
	o := overview{results: class, Unmarked: len(of(nil))}
	for _, d := range class.Doubts {
		i := slices.IndexFunc(o.Groups, func(group []doubt) bool { return d.Row != nil && group[0].Row == d.Row })
		if i < 0 {
			i, o.Groups = len(o.Groups), append(o.Groups, nil)
		}
		o.Groups[i] = append(o.Groups[i], d)
	}
	o.Marked = len(class.rows) - o.Unmarked
	for _, l := range class.lessons {
		lo := lessonOverview{Lesson: l, Rows: of(l)}
		for _, r := range lo.Rows {
			if !r.IsOpen() {
				lo.Totals, lo.Mean, lo.OutOf = lo.Totals+1, lo.Mean+r.Total(), r.OutOf()
			}
		}
		lo.Mean /= float64(max(lo.Totals, 1))
		for i := range l.Marked() {
			lo.Tallies = append(lo.Tallies, newTally(lo.Rows, i))
		}
		o.Lessons = append(o.Lessons, lo)
	}
	return o
}

func newTally(rows []*row, exercise int) tally {
	t := tally{Exercise: rows[0].Results[exercise].Exercise}
	counts := map[string]int{}
	for _, r := range rows {
		if result := r.Results[exercise]; result.Waits() {
			counts["has no points yet"]++
		} else if result.Open {
			counts["needs a look"]++
		} else if result.Solved {
			t.Solved++
		} else {
			counts[result.Why]++
		}
	}
	t.Percent = (200*t.Solved + len(rows)) / (2 * len(rows))
	for why, n := range counts {
		t.Commonest = append(t.Commonest, mistake{why, n})
	}
	slices.SortFunc(t.Commonest, func(a, b mistake) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Why, b.Why)) })
	shown := 3
	if len(t.Commonest) == shown+1 { // which takes no more room than "something else"
		shown++
	}
	for _, m := range t.Commonest[min(shown, len(t.Commonest)):] {
		t.Others += m.Count
	}
	t.Commonest = t.Commonest[:min(shown, len(t.Commonest))]
	return t
}
