// Reads the JSON that types.d.ts describes.

/** @import { FigureData, Layer, PanelData, Square } from "./types.js" */

const VERSION = 1;
const MAX_VALUES = 3e6;
const MAX_SIDE = 2000;

/** @param {string} json @returns {FigureData} */
export function parseFigure(json) {
  /** @type {FigureData} */
  const figure = JSON.parse(json);
  if (figure.version !== VERSION) {
    throw new Error("it was saved by another version of Knightbook. Run the cells again from the top");
  }
  let squares = 0;
  for (const { kind, window, layers } of figure.panels) {
    if (kind !== "diagram") continue;
    for (const runs of layers.flatMap((layer) => [layer.squares ?? [], layer.masked ?? []])) {
      for (let i = 3; i < runs.length; i += 4) squares += Math.abs(runs[i]);
    }
    const side = Math.max(window.right - window.left, window.top - window.bottom);
    if (!(side < MAX_SIDE && squares <= MAX_VALUES)) throw new Error("it is too large");
  }
  return figure;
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

/** @param {Layer[]} layers @param {string} kind */
export function topmost(layers, kind) {
  return layers.findLast((layer) => layer.kind === kind);
}

/** The series among a chart's layers. @param {Layer[]} layers */
export function seriesIn(layers) {
  return layers.filter((layer) => layer.kind !== "title" && layer.kind !== "note");
}
