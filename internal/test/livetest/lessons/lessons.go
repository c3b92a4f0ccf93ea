package lessons

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/publish/compare"
	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

// parts is the number of packages below this one, among which the lessons are dealt out.
const parts = 4

var everywhere = flag.Bool("everywhere", false, "run every lesson both from disk and from a server, instead of from each in turn")

// course returns the site of the built-in lessons, which is live by default, and their names.
func course(t *testing.T) (site string, lessons []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(testenv.Root(t), "notebooks", "*.ipynb"))
	if testenv.Must(t, err); len(paths) == 0 {
		t.Fatal("there is no course")
	}
	for _, path := range paths {
		lessons = append(lessons, strings.TrimSuffix(filepath.Base(path), notebook.Ext))
	}
	return testenv.CourseSite(t), lessons
}

// runEveryCell presses Run on each cell in turn. It gives the cells whose text
// in the page is not what was published, and last the downloaded notebook.
const runEveryCell = `(async () => {
	const until = async (holds) => { while (!holds()) await new Promise((wake) => setTimeout(wake, 20)); };
	const press = (within, name) => [...within.querySelectorAll("button")].find((b) => b.textContent === name).click();
	const shown = (cell) => [...cell.querySelectorAll(".outputs :is(pre, td, th, caption, figcaption, annotation), .outputs > .prose > p")]
		.map((e) => e.textContent.replace(/\s+/g, " ").trim()).join("\n");
	const faults = [];
	for (const cell of document.querySelectorAll(".cell:has(.live-run)")) {
		const published = shown(cell);
		press(cell, "Run");
		await until(() => cell.dataset.state !== "running");
		const notice = cell.querySelector(".live-notice").textContent;
		if (cell.dataset.state !== "ran" || shown(cell) !== published || cell.querySelector("knight-figure[data-state=failed]")) {
			faults.push("cell " + cell.dataset.cell + " is " + cell.dataset.state + ": " + notice + "\n" + shown(cell) + "\nwant\n" + published);
		}
	}
	let saved;
	URL.createObjectURL = (blob) => (saved = blob, "data:,");
	HTMLAnchorElement.prototype.click = () => {};
	press(document, "Download your notebook");
	await until(() => saved);
	return [...faults, await saved.text()].join("\0");
})()`

// checkLesson compares what runEveryCell gave with what report did.
func checkLesson(t *testing.T, site, lesson, result string) {
	t.Helper()
	parts := strings.Split(result, "\x00")
	for _, fault := range parts[:len(parts)-1] {
		t.Error(fault)
	}
	ran, err := notebook.Parse(lesson+notebook.Ext, []byte(parts[len(parts)-1]))
	testenv.Must(t, err)
	for _, difference := range compare.Outputs(testenv.ReadNotebook(t, filepath.Join(site, lesson+notebook.Ext)), ran) {
		t.Errorf("the page differs from report: %v", difference)
	}
	cells, exercises := 0, 0
	for i, c := range ran.Cells {
		if c.Type != notebook.Code || c.HasTag("remove-cell") || c.HasTag("remove-input") {
			continue
		}
		if cells++; c.Metadata["knightbook"] == nil {
			t.Errorf("cell %d did not run in the page", i+1)
		}
		var stdout string
		for _, o := range c.Outputs {
			stdout += o.Text
		}
		if c.HasTag("exercise") {
			exercises++
			testenv.Contains(t, fmt.Sprint("the starter in cell ", i+1), stdout, "Not yet")
		} else if c.HasTag("solution") && strings.Contains(c.Source, "exercise.") {
			testenv.Contains(t, fmt.Sprint("the solution in cell ", i+1), stdout, "Correct.")
		}
	}
	if t.Logf("%d cells ran, %d of them exercises", cells, exercises); exercises == 0 {
		t.Error("the lesson has no exercise")
	}
}

// RunPart runs every cell of one part of the lessons in Chromium. Parts count from 1.
func RunPart(t *testing.T, part int) {
	testenv.Chromium(t)
	site, lessons := course(t)
	for i := part - 1; i < len(lessons); i += parts {
		lesson := lessons[i]
		for j, from := range []string{"disk", "server"} {
			if i%2 != j && !*everywhere {
				continue
			}
			t.Run(lesson+"/"+from, func(t *testing.T) {
				base := livetest.OnDisk(site)
				if from == "server" {
					base = livetest.Serve(t, site)
				}
				r := livetest.NewOptimisingReader(t, base)
				r.Timeout = time.Hour
				r.Visit(lesson + ".html")
				checkLesson(t, site, lesson, testenv.Eval[string](r.Page, runEveryCell))
				for _, violation := range r.Axe() {
					t.Error(violation)
				}
				r.CheckClean()
			})
		}
	}
}
