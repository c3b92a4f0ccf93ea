package toolchain

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	// downloadFailure matches why a module could not be had, and the module if the line names it.
	downloadFailure = regexp.MustCompile(`(?m)(?:(\S+)@v\S+: )?(module lookup disabled by .*|(?:Get|read) "\w+://.*|reading \w+://.*|unrecognized import path .*)$`)
	downloading     = regexp.MustCompile(`(?m)^go: downloading (\S+)`)
	compilerRan     = regexp.MustCompile(`(?m)^# `)
	downloadLine    = regexp.MustCompile(`(?m)^go: (downloading|finding module for|found) .*\n`)
)

// WithoutDownloads removes the lines that the go command prints only while
// its cache is cold.
func WithoutDownloads(text string) string { return downloadLine.ReplaceAllString(text, "") }

// explainDownload rewords what the go command printed, if it failed for want
// of a module. The command itself blames whichever file imports the module.
func explainDownload(stderr string) string {
	m := downloadFailure.FindStringSubmatch(stderr)
	if m == nil || compilerRan.MatchString(stderr) {
		return stderr
	}
	what := "a module"
	if m[1] != "" {
		what = "the module " + m[1]
	} else if all := downloading.FindAllStringSubmatch(stderr, -1); len(all) == 1 {
		what = "the module " + all[0][1]
	}
	return fmt.Sprintf("Go needs %s to build this, and cannot download it: %s\n"+
		"Modules are downloaded once. Run this again with a network, or set GOPROXY to a mirror, "+
		"or to a copy of another machine's downloads (see \"Without a network\" in docs/publishing.md).", what, strings.TrimSpace(m[2]))
}
