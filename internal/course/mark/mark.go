// Package mark marks a class's hand-ins against the teacher's notebooks, and
// writes the marks, a page on the class and a page for each hand-in.
//
// Package handin finds the notebooks, rubric composes a program from each, Go's
// compiler builds it, and package sandbox runs it once for each check. Code
// that several hand-ins share is run once.
package mark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/knightbook/internal/course/handin"
	"example.com/knightbook/internal/course/rubric"
	"example.com/knightbook/internal/course/sandbox"
	"example.com/knightbook/internal/format/notebook"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/publish/edition"
)

// Options say what to mark, and how.
type Options struct {
	HandIns []string // notebooks, folders and zips
	Against []string // the teacher's notebooks, or folders of them
	Dir     string   // for the results

	Gradebook string // Moodle's grading worksheet or Canvas's export, to fill in; or ""
	Column    string // the heading of its grades, or "" if the sheet should tell

	Parameters []edition.Setting // as the handout had them

	// Timeout is how long a check may take. It is counted and not timed: a
	// nanosecond stands for one step of the sandbox, which is about what a step
	// takes outside it.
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
	lessons, err := o.readLessons()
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
		Options: o, class: class, lessons: lessons,
		tools: map[*rubric.Lesson]*toolchain{}, toolsByDir: map[string]*toolchain{},
		cores:  semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
		limits: sandbox.Limits{Steps: o.Timeout.Nanoseconds(), Memory: memoryLimit, Output: notebook.MaxOutputSize},
	}
	if m.out, err = openOutput(o.Dir); err != nil {
		return Summary{}, err
	}
	defer m.close()
	rows, err := m.all(ctx)
	if err != nil {
		return Summary{}, err
	}
	for _, r := range rows {
		if r.Lesson == nil {
			m.summary.Unmarked++
		} else {
			m.summary.Marked++
		}
	}
	results := newResults(lessons, rows)
	results.handBack(sheet)
	m.summary.Uploads, err = m.out.finish(results, o.Log)
	m.summary.Doubts = results.describeDoubts()
	return m.summary, err
}

// A marker is one marking.
type marker struct {
	Options
	class      *handin.Class
	lessons    []*rubric.Lesson
	tools      map[*rubric.Lesson]*toolchain
	toolsByDir map[string]*toolchain
	cores      *semaphore.Weighted
	limits     sandbox.Limits
	out        *output
	summary    Summary
}

func (m *marker) close() {
	m.out.close()
	for _, t := range m.toolsByDir {
		t.Close()
	}
}

// all reads the hand-ins in order, and marks them side by side. Since claims
// are made in that order, the same hand-in always runs a piece of shared code.
func (m *marker) all(ctx context.Context) ([]*row, error) {
	rows := make([]*row, len(m.class.HandIns))
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	group, groupCtx := errgroup.WithContext(ctx)
	// Only so many are in memory: more than there are cores, as some wait for another's verdict.
	group.SetLimit(8 * runtime.GOMAXPROCS(0))
	m.Log.Begin(len(rows))
	for i, h := range m.class.HandIns {
		rows[i] = &row{Student: h.Student, Person: h.Person(), Upload: h.Upload}
		j, err := m.plan(groupCtx, h, rows[i])
		if err != nil {
			cancel(err)
			break
		}
		group.Go(func() error { return m.do(groupCtx, j) })
	}
	if err := group.Wait(); err != nil || ctx.Err() != nil {
		return nil, cmp.Or(context.Cause(groupCtx), err)
	}
	return rows, nil
}

// A job is a hand-in that has been read.
type job struct {
	row     *row
	place   func(cell, line int) string
	checks  map[*rubric.Check]*jobCheck
	claimed map[*rubric.Unit]string // the units that this job is to judge, with their keys
	toJudge []*rubric.Unit
	tools   *toolchain
}

type jobCheck struct {
	unit    *rubric.Unit
	verdict *pending // nil if the unit has a fault
}

// plan reads a hand-in, composes its units and claims those that have no verdict.
func (m *marker) plan(ctx context.Context, h handin.HandIn, r *row) (*job, error) {
	j := &job{row: r, checks: map[*rubric.Check]*jobCheck{}, claimed: map[*rubric.Unit]string{}}
	nb, err := m.class.Read(h)
	var work *rubric.Work
	if err == nil {
		work, err = rubric.Recognise(m.lessons, nb, h.Upload.File)
	}
	if r.Page = m.out.pageName(r, work); err != nil {
		r.Note = err.Error()
		return j, ctx.Err()
	}
	r.Lesson, j.place = work.Lesson, placer(nb)
	if j.tools, err = m.toolchain(ctx, work.Lesson); err != nil {
		return nil, err
	}
	for _, e := range work.Lesson.Exercises {
		for _, check := range e.Checks {
			if j.checks[check], err = m.claim(ctx, j, work.Compose(check)); err != nil {
				return nil, err
			}
		}
	}
	if len(j.toJudge) > 0 {
		m.summary.Run++
	}
	return j, ctx.Err()
}

func (m *marker) claim(ctx context.Context, j *job, u *rubric.Unit) (*jobCheck, error) {
	c := &jobCheck{unit: u}
	if u.Fault != nil {
		return c, nil
	}
	if err := j.tools.load(ctx, u.Imports(), false); err != nil {
		return nil, err
	}
	key, err := j.tools.key(u, fmt.Sprint(m.Version, verdictFormat, m.limits))
	if missing, ok := errors.AsType[unavailable](err); ok { // whose reason may name the teacher's files
		u.Fault = &rubric.Fault{Text: fmt.Sprintf("package %s is not available to a marked answer", missing.path)}
		return c, nil
	}
	var mine bool
	if c.verdict, mine = m.out.verdicts.claim(key); mine {
		j.claimed[u], j.toJudge = key, append(j.toJudge, u)
	}
	return c, nil
}

// do judges a job's own units, waits for the others, and writes its page.
func (m *marker) do(ctx context.Context, j *job) error {
	took, err := m.judge(ctx, j)
	if err != nil {
		return err
	}
	page, err := j.conclude(ctx)
	if err != nil {
		return err
	}
	if err := m.out.writePage(page); err != nil {
		return err
	}
	if r := j.row; r.Lesson == nil {
		m.Log.Done(fmt.Sprintf("%s: not marked: %s", r.Student, printable(r.Note)), took)
	} else {
		m.Log.Done(fmt.Sprintf("%s, %s: %s of %s", r.Student, r.Lesson.Name, figure(r.Total()), figure(r.OutOf())), took)
	}
	return nil
}

func (m *marker) judge(ctx context.Context, j *job) (took time.Duration, err error) {
	if len(j.toJudge) == 0 {
		return 0, nil
	}
	if err := m.cores.Acquire(ctx, 1); err != nil {
		return 0, err
	}
	defer m.cores.Release(1)
	start := time.Now()
	judge := judge{j.tools, m.limits, func(u *rubric.Unit, v verdict) error { return m.out.verdicts.set(j.claimed[u], v) }}
	for _, p := range rubric.Group(j.toJudge) {
		if err := judge.program(ctx, p); err != nil {
			return 0, err
		}
	}
	return time.Since(start), nil
}
