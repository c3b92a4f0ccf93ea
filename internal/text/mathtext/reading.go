package mathtext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxDepth is how far groups may nest. What lies deeper is left as TeX.
const maxDepth = 50

// Reading turns TeX into Unicode text. A command that it does not know stays as its name.
func Reading(tex string) string {
	r := reader{rest: tex}
	var b strings.Builder
	for r.rest != "" {
		b.WriteString(r.group())
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

type reader struct {
	rest  string
	depth int
}

// group reads up to and including the brace that closes it.
func (r *reader) group() string {
	var atoms []string
	var fractions []int
	for r.rest != "" {
		if rest, closed := strings.CutPrefix(r.rest, "}"); closed {
			r.rest = rest
			break
		}
		if name, _ := cutCommand(r.rest); isFraction(name) {
			fractions = append(fractions, len(atoms))
		}
		atoms = append(atoms, r.atom())
	}
	for _, i := range fractions {
		if touchesFactor(atoms, i) {
			atoms[i] = "(" + atoms[i] + ")" // 1/2π would be read as 1/(2π), and 3½ must not become 31/2
		}
	}
	return strings.Join(atoms, "")
}

// touchesFactor reports whether atoms[i] would run into what stands beside it.
func touchesFactor(atoms []string, i int) bool {
	if i > 0 {
		if last, _ := utf8.DecodeLastRuneInString(atoms[i-1]); unicode.IsDigit(last) || last == '/' {
			return true
		}
	}
	for _, atom := range atoms[i+1:] {
		if atom = strings.TrimSpace(atom); atom != "" {
			next, _ := utf8.DecodeRuneInString(atom)
			return isTerm(next) || strings.ContainsRune("([^√∑∏∫⌊⌈", next)
		}
	}
	return false
}

func isFraction(command string) bool {
	return command == "frac" || command == "dfrac" || command == "tfrac"
}

// cutCommand cuts off a leading command whose name is letters. The name is "" if there is none.
func cutCommand(tex string) (name, rest string) {
	tex, ok := strings.CutPrefix(tex, `\`)
	if !ok {
		return "", tex
	}
	rest = strings.TrimLeftFunc(tex, func(c rune) bool { return c < utf8.RuneSelf && unicode.IsLetter(c) })
	return tex[:len(tex)-len(rest)], rest
}

// argument reads the next group, command or character.
func (r *reader) argument() string {
	r.rest = strings.TrimLeft(r.rest, " ")
	return strings.TrimSpace(r.atom())
}

func (r *reader) atom() string {
	if r.depth++; r.depth > maxDepth {
		rest := r.rest
		r.rest = ""
		return rest
	}
	defer func() { r.depth-- }()
	if strings.HasPrefix(r.rest, `\`) {
		return r.command()
	}
	switch c := r.character(); c {
	case "{":
		return r.group()
	case "^":
		return script(r.argument(), "^", superscripts)
	case "_":
		return script(r.argument(), "_", subscripts)
	case "-":
		return "−"
	case "'":
		return "′"
	case "~", "&":
		return " "
	default:
		return c
	}
}

func (r *reader) character() string {
	_, size := utf8.DecodeRuneInString(r.rest)
	c := r.rest[:size]
	r.rest = r.rest[size:]
	return c
}

func (r *reader) command() string {
	name, rest := cutCommand(r.rest)
	if r.rest = rest; name == "" {
		name = r.character()
	}
	if isFraction(name) {
		return bracket(r.argument()) + "/" + bracket(r.argument())
	}
	switch name {
	case "binom", "dbinom", "tbinom":
		return "C(" + r.argument() + ", " + r.argument() + ")"
	case "sqrt":
		index := ""
		if inside, after, ok := strings.Cut(r.rest, "]"); ok && strings.HasPrefix(inside, "[") {
			index, r.rest = script(inside[1:], "^", superscripts), after
		}
		return index + "√" + bracket(r.argument())
	case "text", "textrm", "textit", "textbf", "mbox":
		return strings.ReplaceAll(r.atom(), "−", "-")
	case "begin", "end", "label", "tag", "color", "textcolor":
		r.argument()
		return ""
	case "left", "right":
		r.rest = strings.TrimPrefix(r.rest, ".")
		return ""
	case "ln", "log", "exp", "sin", "cos", "tan", "min", "max", "lim":
		if strings.HasPrefix(r.rest, `\`) && !strings.HasPrefix(r.rest, `\left`) {
			return " " + name + " "
		}
		return " " + name
	}
	if accent, ok := accents[name]; ok {
		return r.argument() + accent
	}
	if slices.Contains(silent, name) {
		return ""
	}
	if symbol, ok := symbols[name]; ok {
		return symbol
	}
	return name
}

func isTerm(c rune) bool { return unicode.IsLetter(c) || unicode.IsNumber(c) || unicode.IsMark(c) }

// bracket puts brackets round anything but a number or one symbol with its scripts.
func bracket(text string) string {
	base := strings.TrimRightFunc(strings.TrimPrefix(text, "√"), func(c rune) bool {
		return unicode.In(c, unicode.Lm, unicode.No, unicode.Mn) || c == '!' || c == '⁻'
	})
	if utf8.RuneCountInString(base) <= 1 || strings.Trim(base, "0123456789.,") == "" {
		return text
	}
	return "(" + text + ")"
}

// script raises or lowers text if Unicode has all its characters so, and else writes x^(a/b).
func script(text, sign string, alphabet [2]string) string {
	from, to := []rune(alphabet[0]), []rune(alphabet[1])
	var b strings.Builder
	for _, c := range strings.ReplaceAll(text, " ", "") {
		i := slices.Index(from, c)
		if i < 0 {
			return sign + bracket(text)
		}
		b.WriteRune(to[i])
	}
	return b.String()
}

var (
	superscripts = [2]string{"0123456789+−=()nijkmtx′∘*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱʲᵏᵐᵗˣ′°*"}
	subscripts   = [2]string{"0123456789+−=()nijkmtx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢⱼₖₘₜₓ"}

	accents = map[string]string{"hat": "\u0302", "widehat": "\u0302", "bar": "\u0304", "overline": "\u0304", "tilde": "\u0303", "vec": "\u20d7"}

	// silent commands change only the size or the typeface.
	silent = strings.Fields(`! big Big bigl bigr Bigl Bigr displaystyle textstyle limits
		mathrm mathbf mathit mathbb mathcal mathsf mathtt mathscr mathfrak boldsymbol bm operatorname`)

	symbols = map[string]string{
		",": " ", ";": " ", ":": " ", `\`: " ", "quad": " ", "qquad": " ",
		"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "varepsilon": "ε", "zeta": "ζ", "eta": "η",
		"theta": "θ", "kappa": "κ", "lambda": "λ", "mu": "μ", "nu": "ν", "xi": "ξ", "pi": "π", "rho": "ρ", "sigma": "σ",
		"tau": "τ", "phi": "φ", "varphi": "φ", "chi": "χ", "psi": "ψ", "omega": "ω", "Gamma": "Γ", "Delta": "Δ",
		"Theta": "Θ", "Lambda": "Λ", "Pi": "Π", "Sigma": "Σ", "Phi": "Φ", "Psi": "Ψ", "Omega": "Ω",
		"cdot": "·", "times": "×", "div": "÷", "pm": "±", "circ": "∘", "cap": "∩", "cup": "∪",
		"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "lt": "<", "gt": ">", "approx": "≈", "sim": "∼",
		"equiv": "≡", "propto": "∝", "in": "∈", "to": "→", "rightarrow": "→", "mid": "|", "vert": "|", "lvert": "|", "rvert": "|", "|": "‖",
		"infty": "∞", "sum": "∑", "prod": "∏", "int": "∫", "partial": "∂", "ell": "ℓ", "prime": "′",
		"subset": "⊂", "subseteq": "⊆", "notin": "∉", "setminus": "∖", "emptyset": "∅", "forall": "∀", "exists": "∃", "nabla": "∇",
		"leftarrow": "←", "mapsto": "↦", "Rightarrow": "⇒", "implies": "⇒", "iff": "⇔", "ll": "≪", "gg": "≫", "perp": "⊥", "top": "⊤",
		"dots": "…", "ldots": "…", "cdots": "⋯", "lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "langle": "⟨", "rangle": "⟩",
	}
)
