// Package questions tests the questions that need no code, from the box in a page to the marks.
package questions
