package reports

import (
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

var (
	// A script is taken to load a library if it matches both loader and libraryAddress.
	loader         = regexp.MustCompile(`createElement\(\s*\\?["']script|\bimport(?:\s*[({*]|\s+["'])|\bimport\s+\w+\s+from\b|\brequire(?:js)?\s*[.(]|\bgetScript\(`)
	libraryAddress = regexp.MustCompile("[\"'`]" + `((?:https?:)?//(?:(?:cdn[\w.-]*|unpkg\.com|esm\.\w+)/[^\s"'\\]+|[^\s"'\\]+\.m?js\b))`)

	usesRequireJS   = regexp.MustCompile(`(?:^|[^\w.$])(?:require(?:js)?\s*(?:\(\s*\[|\.config\s*\()|define\s*\(\s*["'\[])`)
	checksRequireJS = regexp.MustCompile(`typeof\s*\(?\s*(?:\w+\.)?(?:define|require)|\bif\s*\(\s*window\.(?:define|require)`)

	usesECharts    = regexp.MustCompile(`\becharts\.init\(`)
	echartsAddress = regexp.MustCompile(`/echarts(?:@[\d.]+)?(?:\.min)?\.js$`)
	libraryName    = regexp.MustCompile(`^[a-z][a-z0-9]+`)
)

// scriptEnds is how much of each end of a script is searched for what it loads.
// The middle of a longer one is data, or a whole library.
const scriptEnds = 16 << 10

// snippetType keeps a script that draws with ECharts from running until the end
// of the page, where snippets.js runs it.
const snippetType = "text/x-echarts"

func isScript(n *html.Node) bool {
	kind := strings.ToLower(attr(n, "type"))
	return is(n, "script") && (kind == "" || kind == "module" || strings.HasSuffix(kind, "javascript"))
}

// A scriptChecker finds the outputs whose scripts cannot work in a
// self-contained page.
type scriptChecker struct {
	sanitizing bool
	hasECharts bool // whether the page can carry that library
	absent     []absentLibrary
}

// An absentLibrary is one that a removed script would have loaded. Later
// outputs that call it cannot work either.
type absentLibrary struct {
	use  *regexp.Regexp // matches a call into it
	need string
}

// maxAbsent limits the list, as every script is searched for each entry.
const maxAbsent = 32

// pageHas reports whether the page carries its own copy of the library at an address.
func (c *scriptChecker) pageHas(address string) bool {
	return c.hasECharts && echartsAddress.MatchString(address)
}

// needs returns what a script needs that a page does not have, or "".
func (c *scriptChecker) needs(address, code string) string {
	if len(code) > 2*scriptEnds {
		code = code[:scriptEnds] + "\n" + code[len(code)-scriptEnds:]
	}
	if m := libraryAddress.FindStringSubmatch(code); m != nil && loader.MatchString(code) {
		address = m[1]
	}
	if isRemote(address) {
		need := fromNetwork(address)
		if name := libraryName.FindString(strings.ToLower(path.Base(address))); name != "" && name != "echarts" && len(c.absent) < maxAbsent {
			c.absent = append(c.absent, absentLibrary{regexp.MustCompile(`(?i)(?:^|[^\w.$]|window\.)` + name + `(?:\.\w+)*\(`), need})
		}
		return need
	}
	if usesRequireJS.MatchString(code) && !checksRequireJS.MatchString(code) {
		return "RequireJS"
	}
	for _, library := range c.absent {
		if library.use.MatchString(code) {
			return library.need
		}
	}
	return ""
}

// frameNeeds returns the library that the page in a frame's srcdoc would fetch, or "".
func frameNeeds(frame *html.Node) string {
	if !is(frame, "iframe") {
		return ""
	}
	page, _ := parseFragment(attr(frame, "srcdoc"))
	if script := find(page, func(n *html.Node) bool { return isScript(n) && isRemote(attr(n, "src")) }); script != nil {
		return fromNetwork(attr(script, "src"))
	}
	return ""
}

func fromNetwork(address string) string { return abridge(address, 200) + " from the network" }

// check looks at the scripts of an output. If one of them cannot work in a
// page, it removes them all, and returns what that one needs.
func (c *scriptChecker) check(tree *html.Node) (need string) {
	var scripts []*html.Node
	walk(tree, func(n *html.Node) bool {
		if isScript(n) {
			scripts = append(scripts, n)
		} else if missing := frameNeeds(n); missing != "" {
			need = missing
			scripts = append(scripts, n)
		}
		return true
	})
	if c.sanitizing {
		// Sanitising removes them all. The reader is told only if they were the output's content.
		if len(scripts) > 0 && strings.TrimSpace(textOf(tree)) == "" || find(tree, func(n *html.Node) bool { return is(n, "iframe") }) != nil {
			return "a script or frame, which a sanitised page leaves out"
		}
		return ""
	}
	for _, script := range scripts {
		address := strings.TrimSpace(attr(script, "src"))
		if c.pageHas(address) {
			continue
		}
		if missing := c.needs(address, rawText(script)); need == "" {
			need = missing
		}
	}
	if need != "" {
		for _, script := range scripts {
			replace(script)
		}
	}
	return need
}

// setScript delays a script that draws with ECharts until that library has
// loaded. It also drops a script in which "<!--" would hide the end tag from a
// browser, as the rest of the page would become part of it.
func (s *setter) setScript(script *html.Node) {
	code := rawText(script)
	if strings.Contains(code, "<!--") {
		if tree, _ := parseFragment("<script>" + code + "</script><hr>"); !is(tree.LastChild, "hr") {
			replace(script, noteElement(s.at.note("A script is left out, as it has no end.")))
			return
		}
	}
	if !isScript(script) {
		return
	}
	s.needs.script = true
	if usesECharts.MatchString(code) && attr(script, "type") != "module" {
		if !s.hasECharts {
			replace(script, noteElement(s.at.note("This chart cannot be drawn, as the page has no ECharts.")))
			return
		}
		setAttr(script, "type", snippetType)
		s.needs.snippet = true
	}
}
