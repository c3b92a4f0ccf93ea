// Package part1 runs one part of the lessons in the page.
package part1

import (
	"testing"

	"example.com/knightbook/internal/test/livetest/lessons"
)

func TestLessons(t *testing.T) { lessons.RunPart(t, 1) }
