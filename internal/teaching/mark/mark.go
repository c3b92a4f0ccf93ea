// Package mark marks a class's hand-ins against the teacher's notebooks, and
// writes the marks, a page on the class and a page for each hand-in.
//
// Package handin finds the notebooks, rubric composes programs from each, Go's
// compiler builds them, and package sandbox runs each check. Code that several
// hand-ins share is run once. Package written keeps what the teacher marks by hand.
package mark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/parameters"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/teaching/handin"
	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/teaching/written"
)

// Options say what to mark, and how.
type Options struct {
	HandIns []string // notebooks, folders and zips
	Against []string // the teacher's notebooks, or folders of them
	Dir     string   // for the results

	Gradebook string // Moodle's grading worksheet or Canvas's export, to fill in; or ""
	Column    string // the heading of its grades, or "" if the sheet should tell

	Parameters []parameters.Setting // in place of those of each hand-in's edition

	// Timeout is how long a check may take in a notebook. It is counted and not timed: see stepsPerNanosecond.
	Timeout time.Duration

	Embedded fs.FS // the library, for notebooks outside a course folder
	Version  string
	Log      publish.Log
}

// A Summary counts the hand-ins.
type Summary struct {
	Marked   int
	Unmarked int      // damaged or not recognised
	Run      int      // those with code that had no verdict yet
	Doubts   []string // what the index lists under "Needs a look"

	Uploads []string // the files that were written for Moodle or Canvas
}

// Class marks the hand-ins. What is wrong with one of them is in the results,
// and is no error. A fault in the options is a [publish.InputError].
func Class(ctx context.Context, o Options) (Summary, error) {
	if err := checkDir(o.Dir); err != nil {
		return Summary{}, publish.InputError{Err: err}
	}
	sheet, err := o.readGradebook()
	if err != nil {
		return Summary{}, publish.InputError{Err: err}
	}
	answers, err := written.Open(filepath.Join(o.Dir, written.FileName), filepath.Join(o.Dir, stateDir, enteredFile))
	if err != nil {
		return Summary{}, publish.InputError{Err: err}
	}
	lessons, defaults, err := o.readLessons()
	if err != nil {
		return Summary{}, publish.InputError{Err: err}
	}
	isLesson := func(name string) bool {
		return slices.ContainsFunc(lessons, func(l *rubric.Lesson) bool { return l.Name == name })
	}
	class, err := handin.Find(o.HandIns, isLesson, holdsResults)
	if err == nil && len(class.HandIns) == 0 {
		err = errors.New("there is nothing to mark: no files were found")
	}
	if err != nil {
		return Summary{}, publish.InputError{Err: err}
	}
	defer class.Close()

	m := &marker{
		Options: o, class: class, lessons: lessons, defaults: defaults,
		toolchains: map[string]*toolchain{}, desks: map[*rubric.Lesson]*desk{}, papers: map[paperKey]*paper{}, warned: map[string]bool{},
	}
	if m.out, err = openOutput(o.Dir); err != nil {
		return Summary{}, err
	}
	defer m.close()
	m.judge = judge{semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))), m.out.verdicts}
	rows, err := m.all(ctx)
	if err != nil {
		return Summary{}, err
	}
	if err := takeWritten(answers, rows); err != nil {
		return Summary{}, publish.InputError{Err: err}
	}
	for _, r := range rows {
		if r.Lesson == nil {
			m.summary.Unmarked++
		} else {
			m.summary.Marked++
		}
	}
	results := newResults(lessons, rows)
	results.written = answers
	results.handBack(sheet)
	m.summary.Uploads, err = m.out.finish(results, o.Log)
	m.summary.Doubts = results.describeDoubts()
	return m.summary, err
}

// A marker is one marking.
type marker struct {
	Options
	class    *handin.Class
	lessons  []*rubric.Lesson
	defaults map[*notebook.Notebook][]parameters.Setting
	judge    judge
	out      *output
	summary  Summary

	toolchains map[string]*toolchain // by folder
	desks      map[*rubric.Lesson]*desk
	papers     map[paperKey]*paper
	warned     map[string]bool
}

func (m *marker) close() {
	m.out.close()
	for _, t := range m.toolchains {
		t.Close()
	}
}

// batchSize is how many hand-ins are linked together.
const batchSize = 16

// all reads the hand-ins in order, and marks them side by side. Since claims and batches
// go by that order, the same class always gives the same programs.
func (m *marker) all(ctx context.Context) (rows []*row, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(1 + runtime.GOMAXPROCS(0)) // only so many batches are in memory
	m.Log.Begin(len(m.class.HandIns))
	for batch := range slices.Chunk(m.class.HandIns, batchSize) {
		jobs := make([]*job, len(batch))
		for i := 0; i < len(batch) && err == nil; i++ {
			rows = append(rows, &row{Student: batch[i].Student, Person: batch[i].Person(), Upload: batch[i].Upload})
			jobs[i], err = m.read(groupCtx, batch[i], rows[len(rows)-1])
		}
		if err != nil {
			cancel(err)
			break
		}
		group.Go(func() error { return m.do(groupCtx, jobs) })
	}
	if err := group.Wait(); err != nil || ctx.Err() != nil {
		return nil, cmp.Or(context.Cause(groupCtx), err)
	}
	return rows, nil
}

// read reads a hand-in, and plans its marking.
func (m *marker) read(ctx context.Context, h handin.HandIn, r *row) (*job, error) {
	j := &job{row: r}
	nb, err := m.class.Read(h)
	var work *rubric.Work
	if err == nil {
		work, err = rubric.Recognise(m.lessons, nb, h.Upload.File)
	}
	if r.Page = m.out.pageName(r, work); err != nil {
		r.Note = err.Error()
		return j, ctx.Err()
	}
	lesson := work.Lesson
	if j.paper, err = m.paperFor(ctx, lesson, nb); err != nil {
		return nil, err
	}
	used := parameters.Of(j.paper.Notebook)
	r.Parameters, r.OwnParameters = describe(without(used, m.defaults[lesson.Notebook])), describe(without(parameters.Of(nb), used))
	if j.paper.fault != nil {
		r.Note, r.Detail = "the checks do not work with its parameters", fmt.Sprintf("Give others with -p. %s", j.paper.fault)
		return j, ctx.Err()
	}
	r.Lesson, j.place, work.Lesson = lesson, placer(nb), j.paper.Lesson
	if err := m.plan(ctx, j, work); err != nil {
		return nil, err
	}
	replies := work.Replies()
	for i, e := range j.paper.Questions {
		j.replies = append(j.replies, judgeReply(e.Question, j.paper.values[e], replies[e]))
		j.replies[i].Exercise = lesson.Questions[i]
	}
	if len(j.tasks) > 0 {
		m.summary.Run++
	}
	return j, ctx.Err()
}

// do judges the tasks of a batch, and fills in each row once its verdicts are there.
func (m *marker) do(ctx context.Context, jobs []*job) error {
	var programs []program
	for _, j := range jobs {
		programs = append(programs, programsOf(j.tasks)...)
	}
	start := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return m.judge.all(ctx, programs) })
	for _, j := range jobs {
		group.Go(func() error {
			err := j.conclude(ctx)
			if err == nil {
				m.Log.Done(j.row.summary(), time.Since(start))
			}
			return err
		})
	}
	return group.Wait()
}
