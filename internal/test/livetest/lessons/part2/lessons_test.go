// Package part2 runs one part of the lessons in the page.
package part2

import (
	"testing"

	"example.com/knightbook/internal/test/livetest/lessons"
)

func TestLessons(t *testing.T) { lessons.RunPart(t, 2) }
