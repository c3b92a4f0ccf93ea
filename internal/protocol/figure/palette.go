package figure

// A Palette is the colours of one theme, each as #rrggbb. They differ in
// lightness as well as in hue, so that they can be told apart with any kind of
// colour blindness, and on paper.
type Palette struct {
	Dark       bool     `json:"dark"`
	Paper      string   `json:"paper"`
	Ink        string   `json:"ink"`
	Muted      string   `json:"muted"`
	Rule       string   `json:"rule"`
	Border     string   `json:"border"`
	Axis       string   `json:"axis"`
	Board      []string `json:"board"`  // light and dark squares
	Ground     []string `json:"ground"` // the same under a heat map
	Wall       string   `json:"wall"`
	Masked     string   `json:"masked"`
	Route      string   `json:"route"`
	Target     string   `json:"target"`
	Red        string   `json:"red"`
	Found      []string `json:"found"`
	Marks      []string `json:"marks"`
	Series     []string `json:"series"` // in the order of ColourNames
	Sequential []string `json:"sequential"`
	Diverging  []string `json:"diverging"`
}

// ColourNames are the colours that an author can choose by name: those of
// Series, then Ink and Red.
var ColourNames = []string{"blue", "orange", "green", "purple", "yellow", "sky", "grey", "black", "red"}

// The two themes.
var (
	Light = Palette{
		Paper: "#ffffff", Ink: "#1d232b", Muted: "#59626e", Rule: "#e4e7eb", Border: "#c5cad1", Axis: "#9aa2ac",
		Board: []string{"#f6f0e4", "#ddd0b8"}, Ground: []string{"#fbfbfa", "#f0f0ed"},
		Wall: "#454c56", Masked: "#cfd2d6", Route: "#0b62a4", Target: "#c84e00", Red: "#c4232d",
		Found:      []string{"#d3e6f5", "#b7d4ec"},
		Marks:      []string{"#f5b43c", "#8cc4ec", "#5dbf9f", "#dd9cc2", "#f2e66b", "#aab1ba"},
		Series:     []string{"#0072b2", "#d55e00", "#009e73", "#b8589a", "#b08500", "#3aa0d8", "#59626e"},
		Sequential: []string{"#f3f8ee", "#c5e6c4", "#7ac9c0", "#3aa3c4", "#2370b2", "#1d3f8f", "#101c4e"},
		Diverging:  []string{"#0f4c8a", "#4c97cb", "#b9d8ea", "#f8f7f3", "#f9d3a5", "#e98a35", "#9c3f00"},
	}
	Dark = Palette{
		Dark:  true,
		Paper: "#16191e", Ink: "#eceff3", Muted: "#a9b2bd", Rule: "#30363f", Border: "#4b535e", Axis: "#69727e",
		Board: []string{"#4a515c", "#363c45"}, Ground: []string{"#23272e", "#1b1f25"},
		Wall: "#0a0c0f", Masked: "#4b515a", Route: "#7cc4f5", Target: "#ffa057", Red: "#ff7078",
		Found:      []string{"#35597c", "#2a4866"},
		Marks:      []string{"#e9ac3a", "#4f93c7", "#3fa585", "#c383aa", "#d5cb62", "#8b939d"},
		Series:     []string{"#56b4e9", "#ff9445", "#3cc9a0", "#e39ac6", "#e6d450", "#8f9dff", "#a9b2bd"},
		Sequential: []string{"#212a38", "#26416f", "#25699a", "#2b9aa5", "#62c795", "#bde577", "#fcf7b5"},
		Diverging:  []string{"#b5e0ff", "#4fa3dc", "#2b5679", "#262a31", "#7a4c22", "#e08a35", "#ffd9a3"},
	}
)
