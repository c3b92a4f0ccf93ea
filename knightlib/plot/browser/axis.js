// The ranges and ticks of a chart's axes.

/** @import { Layer, Scene } from "./types.js" */
import { seriesIn } from "./data.js";
import { widest } from "./dom.js";
import { amount, brief, multiples, roundStep, scientific } from "./format.js";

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

/** The x axis spans all frames. @param {Scene} scene @param {string[]} categories @param {number} width @returns {Axis} */
export function xAxisOf({ panel }, categories, width) {
  if (categories.length) {
    const ticks = multiples(0, categories.length - 1, Math.ceil((categories.length * 16) / width));
    return { min: -0.5, max: categories.length - 0.5, log: false, ticks, label: (i) => categories[i] ?? "" };
  }
  const layers = seriesIn(panel.layers);
  const xs = layers.flatMap((layer) => layer.x ?? []);
  const [low, high] = extent(xs, panel.logX);
  if (panel.logX) {
    const pad = (high ** 0.025 / low ** 0.025) * (low === high ? 2 : 1);
    return logAxis(low / pad, high * pad, width / 44, false);
  }
  const bars = layers.filter((layer) => layer.kind === "bars").flatMap((layer) => layer.x ?? []);
  const pad = Math.max((high - low) * 0.02, bars.length || low === high ? leastGap(bars) * 0.6 : 0);
  const room = Math.max(widest([brief(low, false), brief(high, false)], 12) + 22, 40);
  const whole = layers.every(
    (layer) => ["curve", "vline"].includes(layer.kind) || (layer.x ?? []).every(Number.isInteger),
  );
  const least = whole && high - low >= 3 ? 1 : 0;
  const step = roundStep(Math.max(((high - low + 2 * pad) * room) / width, bars.length && whole ? 1 : least));
  const [min, max] = [low - pad, high + pad];
  const thousands = Math.max(-min, max) < 1e4 ? "" : ","; // four digits may be a year
  /** @param {number} x */
  const label = (x) => brief(x, false, 8).replaceAll(",", thousands);
  return { min, max, log: false, ticks: multiples(min, max, step), label };
}

/** The y axis follows the frame. @param {Scene} scene @returns {Axis} */
export function yAxisOf({ panel, layers }) {
  const values = layers.flatMap((layer) => [layer.values ?? [], layer.low ?? [], layer.high ?? []].flat());
  const bars = layers.some((layer) => layer.kind === "bars");
  let [low, high] = panel.limits ?? extent(values, panel.logY);
  if (panel.logY) {
    if (panel.limits) return logAxis(low, high, 7, panel.percent);
    const pad = Math.max(high ** 0.04 / low ** 0.04, 1.2);
    return logAxis(low / (bars ? 2 * pad : pad), high * pad, 8, panel.percent);
  }
  if (!panel.limits) {
    const nearZero = low < high / 3 && !layers.some((layer) => layer.kind === "intervals");
    if (bars || nearZero || low === high)
      [low, high] = [Math.min(low, 0), bars || low === high ? Math.max(high, 0) : high];
    if (low === high) high = 1;
  }
  const whole = !panel.percent && high - low >= 2 && values.every((value) => Number.isInteger(value ?? 0));
  const step = roundStep(Math.max((high - low) / 7, whole ? 1 : 0));
  const [min, max] = panel.limits ?? [
    Math.floor(low / step + 1e-9) * step,
    Math.ceil(high / step - 1e-9) * step,
  ];
  return { min, max, log: false, ticks: multiples(min, max, step), label: (y) => brief(y, panel.percent, 8) };
}
