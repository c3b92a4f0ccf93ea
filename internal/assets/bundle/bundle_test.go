package bundle

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dop251/goja"
)

func filesOf(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func TestModulesKeepTheirOwnNames(t *testing.T) {
	script, err := Script(filesOf(map[string]string{
		"page/main.js": `import { word as first } from "../a.js"; import { word } from "library";
			const own = "!"; export const text = first + word + own + (function () { return this; })();`,
		"a.js":         `const own = "</script>"; export const word = own;`,
		"lib/index.js": `const own = "<!--"; export const word = own;`,
	}), "page/main.js", Options{Global: "out", Resolve: func(name string) (string, bool) { return "lib/index.js", name == "library" }})
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(script, "</script") || strings.Contains(script, "<!--") {
		t.Errorf("the script is not safe in a page: %s", script)
	}
	got, err := goja.New().RunString(script + "out.text")
	if want := "</script><!--!undefined"; err != nil || got.String() != want {
		t.Errorf("the script gives %v, %v; want %q", got, err, want)
	}
}

func TestMistakesNameTheirPlace(t *testing.T) {
	for source, want := range map[string]string{
		"\nlet = = 1":                      "main.js:2: ",
		`import "./gone.js"`:               "gone.js",
		`import "left-pad"`:                `main.js:1: there is no module "left-pad"`,
		`import { b } from "./a.js"; b();`: "main.js:1: No matching export",
	} {
		_, err := Script(filesOf(map[string]string{"main.js": source, "a.js": "export const a = 1"}), "main.js", Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", source, err, want)
		}
	}
}

func TestAStaleBundleIsNoticed(t *testing.T) {
	entry, file := filepath.Join(t.TempDir(), "main.js"), filepath.Join(t.TempDir(), "main.min.js")
	write := func(name string, data []byte) {
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(entry, []byte("export const a = 1"))
	script, _ := Generated(entry)
	write(file, script)
	if err := CheckCurrent(entry, file); err != nil {
		t.Error(err)
	}
	write(entry, []byte("export const a = 2"))
	if CheckCurrent(entry, file) == nil {
		t.Error("the edit went unnoticed")
	}
}

func TestNestedStylesAreWrittenOut(t *testing.T) {
	got, err := Styles(".a { top: 0; &:hover { top: 1px } & > b { top: 2px } }")
	if want := ".a{top:0}.a:hover{top:1px}.a>b{top:2px}\n"; got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := Styles("\n.a { top: 0"); err == nil || !strings.Contains(err.Error(), ":2: ") {
		t.Errorf("an unclosed rule gives %v", err)
	}
}
