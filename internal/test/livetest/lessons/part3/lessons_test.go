// Package part3 runs one part of the lessons in the page.
package part3

import (
	"testing"

	"example.com/knightbook/internal/test/livetest/lessons"
)

func TestLessons(t *testing.T) { lessons.RunPart(t, 3) }
