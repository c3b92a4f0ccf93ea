// The ranges and ticks of a chart's axes.

/** @import { Layer, Scene } from "./types.js" */
import { edgesOf, layersAt, pathsOf, peersOf, seriesIn } from "./data.js";
import { widest } from "./dom.js";
import { amount, multiples, roundStep, scientific, tickWriter } from "./format.js";

/**
 * @typedef {object} Axis
 * @property {number} min
 * @property {number} max
 * @property {boolean} log
 * @property {number[]} ticks
 * @property {(value: number) => string} label
 */

/** @param {(number | null)[]} values @param {boolean | undefined} log */
function extent(values, log) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value !== null && (!log || value > 0)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return low > high ? [log ? 1 : 0, log ? 10 : 1] : [low, high];
}

/** @param {number} min @param {number} max @param {number} most ticks @param {boolean | undefined} percent @returns {Axis} */
function logAxis(min, max, most, percent) {
  const [low, high] = [Math.log10(min), Math.log10(max)];
  const factors = (high - low) * 3 <= most ? [1, 2, 5] : [1];
  const ticks = multiples(Math.floor(low), high, Math.ceil((high - low) / most))
    .flatMap((exponent) => factors.map((factor) => Number(`${factor}e${exponent}`)))
    .filter((tick) => tick >= min * 0.999999 && tick <= max * 1.000001);
  const unit = percent ? 100 : 1;
  const powers = min * unit < 1e-4 || max * unit >= 1e6;
  /** @param {number} value */
  const label = (value) =>
    powers ? scientific(value * unit, 1) + (percent ? "%" : "") : amount(value, percent, 3);
  return { min, max, log: true, ticks: ticks.length > 1 ? ticks : [min, max], label };
}

/** The categories along x, in order of first use. @param {Layer[]} layers */
export function categoriesOf(layers) {
  return [...new Set(layers.flatMap((layer) => layer.texts ?? []))];
}

/** A layer's places along x; a category's is its index. @param {Layer} layer @param {string[]} categories */
export function placesOf(layer, categories) {
  if (layer.lengths) {
    const length = layer.lengths.reduce((most, n) => Math.max(most, n), 0);
    return Array.from({ length }, (_, i) => i);
  }
  const index = new Map(categories.map((name, i) => [name, i]));
  return layer.texts?.map((name) => index.get(name) ?? 0) ?? layer.x ?? [];
}

/** The least distance between two places, or 1. @param {number[]} places */
export function leastGap(places) {
  const sorted = [...new Set(places)].sort((a, b) => a - b);
  return sorted.length > 1
    ? sorted.reduce((gap, x, i) => (i ? Math.min(gap, x - sorted[i - 1]) : gap), Infinity)
    : 1;
}

/** All that a layer covers along x, with the edges of a histogram's bins. @param {Layer} layer */
export function spanOf(layer) {
  const places = placesOf(layer, []);
  // The middle gives a bin that begins at 0 some room on a logarithmic axis.
  return layer.kind === "histogram" ? places.flatMap((x, i) => [x, ...edgesOf(layer, i)]) : places;
}

/** The x axis spans all frames. @param {Scene} scene @param {string[]} categories @param {number} width @param {number} left the room beside it @returns {Axis} */
export function xAxisOf(scene, categories, width, left) {
  if (categories.length) {
    const ticks = multiples(0, categories.length - 1, Math.ceil((categories.length * 16) / width));
    return { min: -0.5, max: categories.length - 0.5, log: false, ticks, label: (i) => categories[i] ?? "" };
  }
  const { logX } = scene.panel;
  const layers = seriesIn(peersOf(scene).flatMap((panel) => panel.layers));
  const limits = limitsOf(scene, "xLimits");
  const [low, high] = limits ?? extent(layers.flatMap(spanOf), logX);
  if (logX) {
    const pad = limits ? 1 : (high ** 0.025 / low ** 0.025) * (low === high ? 2 : 1);
    return logAxis(low / pad, high * pad, width / 44, false);
  }
  const bars = layers.filter((layer) => layer.kind === "bars").flatMap((layer) => layer.x ?? []);
  const bin = layers.reduce((most, layer) => Math.max(most, layer.width ?? 0), 0);
  const size = Math.max(Math.abs(low), Math.abs(high));
  const beside = bars.length || low === high ? Math.max(leastGap(bars) * 0.6, size * 1e-14) : 0;
  // A histogram of one or two bins would fill the chart.
  const pad = limits ? 0 : Math.max((high - low) * 0.02, beside, (5 * bin - (high - low)) / 2);
  const [min, max] = [low - pad, high + pad];
  const whole = layers.every((layer) =>
    layer.kind === "histogram"
      ? layer.whole
      : ["curve", "vline"].includes(layer.kind) || (layer.x ?? []).every(Number.isInteger),
  );
  const least = whole && (high - low >= 3 || bars.length || bin) && max - min >= 1 ? 1 : 0;
  /** @param {number} room for one label */
  const axisWith = (room) => {
    const step = roundStep(Math.max(((max - min) * room) / width, least));
    const write = tickWriter(size + pad, step, false);
    const thousands = Math.max(-min, max) < 1e4 ? "" : ","; // four digits may be a year
    const label = (/** @type {number} */ x) => write(x).replaceAll(",", thousands);
    return { min, max, log: false, ticks: multiples(min, max, step), label };
  };
  const dense = axisWith(40);
  const axis = axisWith(Math.max(widest(dense.ticks.map(dense.label), 12) + 22, 40));
  // Long labels at the very ends would be cut off.
  const ticks = axis.ticks.filter((x) => {
    const half = widest([axis.label(x)], 12) / 2;
    return ((x - min) / (max - min)) * width > half - left && ((max - x) / (max - min)) * width > half - 16;
  });
  return { ...axis, ticks: ticks.length ? ticks : axis.ticks };
}

/** The limits of an axis, which any panel that shares it may set. @param {Scene} scene @param {"limits" | "xLimits"} axis */
function limitsOf(scene, axis) {
  return peersOf(scene).find((panel) => panel[axis])?.[axis];
}

/** A layer's values along y, between the limits of x if there are any. @param {Layer} layer @param {number[] | undefined} ends */
function heightsOf(layer, ends) {
  const lists = layer.lengths ? pathsOf(layer) : [layer.values ?? [], layer.low ?? [], layer.high ?? []];
  if (!ends || layer.kind === "hline") return lists.flat();
  const xs = placesOf(layer, []);
  const joined = ["line", "curve", "band", "stairs", "paths"].includes(layer.kind);
  /** A point outside counts if its line comes into view. @param {unknown} _ @param {number} i */
  const inView = (_, i) =>
    (ends[0] <= xs[i] && xs[i] <= ends[1]) ||
    (joined && ((xs[i] < ends[0] && xs[i + 1] > ends[0]) || (xs[i] > ends[1] && xs[i - 1] < ends[1])));
  return lists.flatMap((list) => list.filter(inView));
}

/** The y axis follows the frame. @param {Scene} scene @returns {Axis} */
export function yAxisOf(scene) {
  const panel = { ...scene.panel, limits: limitsOf(scene, "limits") };
  const layers = peersOf(scene).flatMap((peer) => layersAt(peer, scene.step));
  const values = layers.flatMap((layer) => heightsOf(layer, limitsOf(scene, "xLimits")));
  const bars = layers.some((layer) => layer.kind === "bars" || layer.kind === "histogram");
  let [low, high] = panel.limits ?? extent(values, panel.logY);
  if (panel.logY) {
    if (panel.limits) return logAxis(low, high, 7, panel.percent);
    const pad = Math.max(high ** 0.04 / low ** 0.04, 1.2);
    return logAxis(low / (bars ? 2 * pad : pad), high * pad, 8, panel.percent);
  }
  if (!panel.limits) {
    const fromZero = bars || layers.some((layer) => layer.kind === "stairs" && layer.total);
    const nearZero = low < high / 3 && !layers.some((layer) => layer.kind === "intervals");
    if (fromZero || nearZero || low === high)
      [low, high] = [Math.min(low, 0), bars || low === high ? Math.max(high, 0) : high];
    if (low === high) high = 1;
  }
  const whole = !panel.percent && high - low >= 2 && values.every((value) => Number.isInteger(value ?? 0));
  const step = roundStep(Math.max((high - low) / (scene.figure.shared ? 5 : 7), whole ? 1 : 0));
  const [min, max] = panel.limits ?? [
    Math.floor(low / step + 1e-9) * step,
    Math.ceil(high / step - 1e-9) * step,
  ];
  const label = tickWriter(Math.max(-min, max), step, panel.percent);
  return { min, max, log: false, ticks: multiples(min, max, step), label };
}
