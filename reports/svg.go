package reports

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

var svgTag = regexp.MustCompile(`<svg[\s>][^>]*`)

func newXMLDecoder(data []byte) *xml.Decoder {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.Strict, d.Entity = false, xml.HTMLEntity
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return d
}

// isSVG reports whether the data is XML whose root is an svg element.
func isSVG(data []byte) bool {
	for d := newXMLDecoder(data); ; {
		token, err := d.RawToken()
		if err != nil {
			return false
		}
		if start, ok := token.(xml.StartElement); ok {
			return start.Name.Local == "svg"
		}
	}
}

// withSVGNamespace adds the declarations that a drawing can do without inside
// HTML, but not as a picture.
func withSVGNamespace(svg []byte) []byte {
	at := svgTag.FindIndex(svg)
	if at == nil {
		return svg
	}
	var missing string
	if !bytes.Contains(svg[at[0]:at[1]], []byte("xmlns=")) {
		missing += ` xmlns="http://www.w3.org/2000/svg"`
	}
	if bytes.Contains(svg, []byte("xlink:")) && !bytes.Contains(svg, []byte("xmlns:xlink=")) {
		missing += ` xmlns:xlink="http://www.w3.org/1999/xlink"`
	}
	return slices.Insert(slices.Clip(svg), at[0]+len("<svg"), []byte(missing)...)
}

var (
	// drawing matches the SVG elements that only draw.
	drawing = regexp.MustCompile(`^(?:a|circle|clipPath|defs|desc|ellipse|fe[A-Z]\w+|filter|g|image|line|linearGradient|marker|mask|` +
		`path|pattern|polygon|polyline|radialGradient|rect|stop|style|svg|switch|symbol|text|textPath|title|tspan|use)$`)
	inward = regexp.MustCompile(`^(?:#|data:image/(?:png|jpeg|gif|webp);)`)
)

// sanitizeSVG keeps what draws. A browser runs no script in a picture, but would
// once the reader had saved that picture and opened it. Bluemonday cannot do
// this, as it writes HTML, in which names have no case.
func sanitizeSVG(svg []byte) ([]byte, error) {
	var out bytes.Buffer
	dropping := 0 // the depth inside an element that is left out
	for d := newXMLDecoder(svg); ; {
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			return out.Bytes(), nil
		} else if err != nil {
			return nil, fmt.Errorf("it is not valid SVG: %w", err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			if dropping > 0 || t.Name.Space != "" || !drawing.MatchString(t.Name.Local) {
				dropping++
				continue
			}
			out.WriteString("<" + t.Name.Local)
			for _, a := range t.Attr {
				name := strings.TrimPrefix(a.Name.Space+":"+a.Name.Local, ":")
				if local := strings.ToLower(a.Name.Local); strings.HasPrefix(local, "on") || local == "base" ||
					local == "href" && !inward.MatchString(strings.TrimSpace(a.Value)) {
					continue
				}
				out.WriteString(" " + name + `="`)
				_ = xml.EscapeText(&out, []byte(a.Value)) // a buffer does not fail
				out.WriteByte('"')
			}
			out.WriteByte('>')
		case xml.EndElement:
			if dropping > 0 {
				dropping--
				continue
			}
			out.WriteString("</" + t.Name.Local + ">")
		case xml.CharData:
			if dropping == 0 {
				out.WriteString(xmlText.Replace(strings.TrimPrefix(string(t), "\uFEFF")))
			}
		}
	}
}

var xmlText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
