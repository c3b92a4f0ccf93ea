// The colours differ in lightness as well as in hue, so that they can be told
// apart with any kind of colour blindness, and on paper.

export const LIGHT = {
  dark: false,
  paper: "#ffffff",
  ink: "#1d232b",
  muted: "#59626e",
  rule: "#e4e7eb",
  axis: "#9aa2ac",
  board: ["#f6f0e4", "#ddd0b8"],
  ground: ["#fbfbfa", "#f0f0ed"],
  wall: "#454c56",
  masked: "#cfd2d6",
  route: "#0b62a4",
  target: "#c84e00",
  found: ["#d3e6f5", "#b7d4ec"],
  marks: ["#f5b43c", "#8cc4ec", "#5dbf9f", "#dd9cc2", "#f2e66b", "#aab1ba"],
  series: ["#0072b2", "#d55e00", "#009e73", "#b8589a", "#b08500", "#3aa0d8", "#59626e"],
  sequential: ["#f3f8ee", "#c5e6c4", "#7ac9c0", "#3aa3c4", "#2370b2", "#1d3f8f", "#101c4e"],
  diverging: ["#0f4c8a", "#4c97cb", "#b9d8ea", "#f8f7f3", "#f9d3a5", "#e98a35", "#9c3f00"],
};

/** @type {typeof LIGHT} */
export const DARK = {
  dark: true,
  paper: "#16191e",
  ink: "#eceff3",
  muted: "#a9b2bd",
  rule: "#30363f",
  axis: "#69727e",
  board: ["#4a515c", "#363c45"],
  ground: ["#23272e", "#1b1f25"],
  wall: "#0a0c0f",
  masked: "#4b515a",
  route: "#7cc4f5",
  target: "#ffa057",
  found: ["#35597c", "#2a4866"],
  marks: ["#e9ac3a", "#4f93c7", "#3fa585", "#c383aa", "#d5cb62", "#8b939d"],
  series: ["#56b4e9", "#ff9445", "#3cc9a0", "#e39ac6", "#e6d450", "#8f9dff", "#a9b2bd"],
  sequential: ["#212a38", "#26416f", "#25699a", "#2b9aa5", "#62c795", "#bde577", "#fcf7b5"],
  diverging: ["#b5e0ff", "#4fa3dc", "#2b5679", "#262a31", "#7a4c22", "#e08a35", "#ffd9a3"],
};

/**
 * Picks the theme that suits an element's surroundings. JupyterLab says which it
 * has before its styles arrive; elsewhere, light text means a dark page.
 * @param {Element} element
 */
export function themeOf(element) {
  const lab = document.body?.dataset.jpThemeLight;
  if (lab) return lab === "false" ? DARK : LIGHT;
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pen) return LIGHT;
  pen.fillStyle = getComputedStyle(element).color;
  pen.fillRect(0, 0, 1, 1);
  return lightness([...pen.getImageData(0, 0, 1, 1).data]) > 0.5 ? DARK : LIGHT;
}

/** @param {string} hex */
function channels(hex) {
  return [1, 3, 5].map((i) => Number.parseInt(hex.slice(i, i + 2), 16));
}

/** @param {number[]} rgb */
function lightness([r, g, b]) {
  return (0.299 * r + 0.587 * g + 0.114 * b) / 255;
}

/** The colour at part t of the way along a ramp. @param {string[]} ramp @param {number} t */
export function blend(ramp, t) {
  const place = t * (ramp.length - 1);
  const i = Math.min(Math.floor(place), ramp.length - 2);
  const [from, to] = [channels(ramp[i]), channels(ramp[i + 1])];
  const mixed = from.map((c, k) => Math.round(c + (to[k] - c) * (place - i)));
  return `#${mixed.map((c) => c.toString(16).padStart(2, "0")).join("")}`;
}

/** The colour for text on a fill. @param {string} fill */
export function inkOn(fill) {
  return lightness(channels(fill)) > 0.5 ? "#11151a" : "#ffffff";
}
