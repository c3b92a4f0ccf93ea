// Reads the JSON that schema.d.ts describes.

/** @import { FigureData, Layer, LayerKind, PanelData, Scene, SliderData, Square } from "./types.js" */
import { plain } from "./format.js";
import { MAX_SIDE, MAX_VALUES, VERSION } from "./palette.js";

/** @param {string} json @returns {FigureData} */
export function parseFigure(json) {
  /** @type {FigureData} */
  const figure = JSON.parse(json);
  if (!(figure.version >= 1 && figure.version <= VERSION)) {
    throw new Error("it was saved by another version of Knightbook. Run the cells again from the top");
  }
  let squares = 0;
  for (const panel of figure.panels) {
    const { kind, layers } = panel;
    const overlong = (/** @type {Layer} */ layer) =>
      layer.lengths?.some((n) => n > (layer.values?.length ?? 0));
    if (layers.some(overlong)) throw new Error("its paths are damaged");
    if (layers.some(({ edges, x }) => edges && edges.length !== x?.length))
      throw new Error("its bins are damaged");
    if (kind !== "diagram") continue;
    for (const runs of layers.flatMap((layer) => [layer.squares ?? [], layer.masked ?? []])) {
      for (let i = 3; i < runs.length; i += 4) squares += Math.abs(runs[i]);
    }
    const window = windowOf(panel);
    const side = Math.max(window.right - window.left, window.top - window.bottom);
    if (!(side < MAX_SIDE && squares <= MAX_VALUES)) throw new Error("it is too large");
  }
  return figure;
}

/** The part of the board that a diagram shows. @param {PanelData} panel */
export function windowOf({ window }) {
  if (!window) throw new Error("it has no window");
  return window;
}

/** @param {number[] | undefined} runs */
export function unpack(runs = []) {
  /** @type {Square[]} */
  const squares = [];
  for (let i = 0; i < runs.length; i += 4) {
    for (let k = 0; k < runs[i + 3]; k++) squares.push([runs[i], runs[i + 1] + k * runs[i + 2]]);
  }
  return squares;
}

/** The layers that a panel shows at a step. @param {PanelData} panel @param {number} step */
export function layersAt(panel, step) {
  return panel.frames[Math.min(step, panel.frames.length - 1)].map((i) => panel.layers[i]);
}

/** @param {Layer[]} layers @param {LayerKind} kind */
export function topmost(layers, kind) {
  return layers.findLast((layer) => layer.kind === kind);
}

/** The series among a chart's layers. @param {Layer[]} layers */
export function seriesIn(layers) {
  return layers.filter((layer) => layer.kind !== "title" && layer.kind !== "note");
}

/** The panels that share their axes with a scene's, itself included. @param {Scene} scene */
export function peersOf({ figure, panel }) {
  return figure.shared ? figure.panels.filter((other) => other.kind === panel.kind) : [panel];
}

/** The values of each path. @param {Layer} layer */
export function pathsOf({ lengths = [], values = [] }) {
  let end = 0;
  return lengths.map((length) => {
    end += length;
    return values.slice(end - length, end);
  });
}

/** Where a histogram's bin begins and ends along x. @param {Layer} layer @param {number} i */
export function edgesOf({ edges, x = [], width = 0 }, i) {
  return edges?.[i] ?? [x[i] - width / 2, x[i] + width / 2];
}

/** The first and the last whole number in a bin, or its edges. @param {Layer} layer @param {number} i */
export function contentsOf(layer, i) {
  const [left, right] = edgesOf(layer, i);
  return layer.whole ? [left + 0.5, right - 0.5] : [left, right];
}

/** What a slider shows at an index, without its name. @param {SliderData} slider @param {number} i */
export function stepValue({ labels, steps }, i) {
  return labels?.[i] ?? plain(steps[i] ?? 0);
}

/** What a slider shows at an index, such as "Turn 3". @param {SliderData} slider @param {number} i */
export function stepLabel(slider, i) {
  return `${slider.name}${slider.labels ? ":" : ""} ${stepValue(slider, i)}`;
}
