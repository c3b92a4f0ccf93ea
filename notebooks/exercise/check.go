package exercise

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/knightbook/internal/text/panics"
)

// Check checks an exercise of your own. Try calls the student's answer, and
// returns nil if it is right. Check then prints "Correct.", and otherwise
// "Not yet: " and the error, which should name a case but not its right value.
//
// Call it below a cell's %% line. "knightbook mark" gives an exercise its
// points if all its checks pass.
func Check(try func() error) { check(try) }

// patience is how long an answer may take over all its cases.
const patience = 20 * time.Second

// check prints the verdict of try, which returns nil for a right answer. Every
// check goes through it: marking and live pages build this package with another
// in its place, to hear the verdicts.
func check(try func() error) { fmt.Println(verdict(try, patience)) }

func verdict(try func() error, limit time.Duration) string {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if p := recover(); p != nil {
				done <- fmt.Errorf("your code panicked%s: %v", panics.Place(), p)
			}
		}()
		done <- try()
	}()
	var err error
	select {
	case err = <-done:
	case <-time.After(limit):
		err = errors.New("your code is too slow, or has a loop that never ends")
	}
	if err != nil {
		return fmt.Sprintf("Not yet: %s.", strings.TrimSuffix(err.Error(), "."))
	}
	return "Correct."
}
