package lms

import (
	"regexp"
	"strings"
)

// A System is a learning management system.
type System string

// The systems that are known.
const (
	Moodle System = "Moodle"
	Canvas System = "Canvas"
)

// An Account is who has handed something in, as a system's download says. The zero value is nobody's.
type Account struct {
	System System
	Name   string // of a person or a group; it need not be unique
	ID     string // Moodle's number in this assignment, which may be a group's; Canvas's of the user, unless it is anonymous
}

// An Upload is a file or a folder in a system's download.
type Upload struct {
	Account
	File       string // the name that the student gave it; "" for a folder
	Attachment string // Canvas's number for it
	Late       bool
}

var (
	moodleName    = regexp.MustCompile(`^(.+?)(?:_(\d+))?_assignsubmission_[^_]+(?:_(.*))?$`)
	canvasName    = regexp.MustCompile(`^(.*?)(_(?i:late))?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	anonymousName = regexp.MustCompile(`^((?i:late)_)?(anon_[[:alnum:]]+)_(?:\d+_(.+)|((?:text|link)\.html))$`)
)

// Parse reads one part of a path in a download. Canvas makes no folders.
func Parse(name string, isFile bool) (u Upload, ok bool) {
	if m := moodleName.FindStringSubmatch(name); m != nil {
		return Upload{Account: Account{Moodle, m[1], m[2]}, File: m[3]}, true
	}
	if !isFile {
		return Upload{}, false
	}
	if m := anonymousName.FindStringSubmatch(name); m != nil {
		return Upload{Account: Account{System: Canvas, Name: m[2]}, File: m[3] + m[4], Late: m[1] != ""}, true
	}
	if m := canvasName.FindStringSubmatch(name); m != nil {
		return Upload{Account{Canvas, m[1], m[3]}, m[5] + m[6], m[4], m[2] != ""}, true
	}
	return Upload{}, false
}

// MoodleFeedback returns the name under which Moodle gives a page to a participant. The
// importer splits names at underscores, so no name of a student's goes into the folder's.
func MoodleFeedback(participant, page string) string {
	return "Participant_" + participant + "_assignsubmission_file/" + page
}

// CanvasFeedback returns the name under which Canvas adds a page to an upload, or "" if it
// cannot. The importer takes the first two numbers between underscores, and passes over a last part that begins with "link".
func CanvasFeedback(u Upload, page string) string {
	if u.ID == "" || u.Attachment == "" {
		return ""
	}
	return "student_" + u.ID + "_" + u.Attachment + "_feedback-" + strings.ReplaceAll(page, "_", "-")
}
