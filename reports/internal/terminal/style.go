package terminal

import "strings"

// A style is how characters are drawn. The zero value is plain text.
type style struct {
	text, ground                                          color
	bold, faint, italic, underline, strike, invert, blank bool
}

// apply returns the style after the code ESC [ parameters m.
func (st style) apply(parameters string) style {
	list := strings.Split(parameters, ";")
	for len(list) > 0 {
		head, tail, colons := strings.Cut(list[0], ":")
		list = list[1:]
		switch n := number(head); {
		case n == 0:
			st = style{}
		case n == 1:
			st.bold = true
		case n == 2:
			st.faint = true
		case n == 22:
			st.bold, st.faint = false, false
		case n == 3 || n == 23:
			st.italic = n == 3
		case n == 4 || n == 21 || n == 24:
			st.underline = n != 24 && tail != "0"
		case n == 7 || n == 27:
			st.invert = n == 7
		case n == 8 || n == 28:
			st.blank = n == 8
		case n == 9 || n == 29:
			st.strike = n == 9
		case 30 <= n && n <= 37:
			st.text = indexed(n - 30)
		case 90 <= n && n <= 97:
			st.text = indexed(n - 90 + 8)
		case 40 <= n && n <= 47:
			st.ground = indexed(n - 40)
		case 100 <= n && n <= 107:
			st.ground = indexed(n - 100 + 8)
		case n == 39:
			st.text = color{}
		case n == 49:
			st.ground = color{}
		case n == 38 || n == 48 || n == 58: // 58 colours the underline, which we do not
			var c color
			if colons {
				parts := strings.Split(tail, ":")
				if len(parts) > 4 { // 2:space:r:g:b
					parts = append(parts[:1], parts[2:]...)
				}
				c, _ = extended(parts)
			} else {
				c, list = extended(list)
			}
			switch n {
			case 38:
				st.text = c
			case 48:
				st.ground = c
			}
		}
	}
	return st
}

// extended reads "5, index" or "2, red, green, blue" from the head of a list.
func extended(list []string) (c color, rest []string) {
	channel := func(i int) uint8 { return uint8(min(number(list[i]), 255)) }
	switch {
	case len(list) >= 2 && number(list[0]) == 5:
		return indexed(int(channel(1))), list[2:]
	case len(list) >= 4 && number(list[0]) == 2:
		return fixed(rgb{channel(1), channel(2), channel(3)}), list[4:]
	}
	return color{}, nil
}

// css returns the declarations that draw the style in the light and the dark theme.
func (st style) css() string {
	text, ground := st.text, st.ground
	if st.faint && !text.set {
		text = indexed(8)
	}
	if st.invert {
		text, ground = ground.or(paper), text.or(ink)
	}
	var css []string
	switch {
	case st.blank:
		css = append(css, "visibility:hidden")
	case text.set || ground.set:
		css = append(css, "color:"+text.or(ink).legibleOn(ground.or(paper)).css())
	}
	if ground.set {
		css = append(css, "background:"+ground.css())
	}
	if st.bold {
		css = append(css, "font-weight:bold")
	}
	if st.italic {
		css = append(css, "font-style:italic")
	}
	switch {
	case st.underline && st.strike:
		css = append(css, "text-decoration:underline line-through")
	case st.underline:
		css = append(css, "text-decoration:underline")
	case st.strike:
		css = append(css, "text-decoration:line-through")
	}
	return strings.Join(css, ";")
}
