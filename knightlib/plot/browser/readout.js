// What a chart's tooltip says, and where it stops.

/** @import { Layer, PanelData } from "./types.js" */
/** @import { Plan } from "./chart.js" */
import { placesOf, spanOf } from "./axis.js";
import { contentsOf, pathsOf, seriesIn } from "./data.js";
import { amount, plain } from "./format.js";

/** A tooltip lists so many points of one series. */
const MOST_POINTS = 8;

/** @param {Layer} layer @param {number} i @param {PanelData} panel @returns {string[]} one line, or none for a gap */
function describePoint(layer, i, { percent, digits }) {
  const [value, low, high] = [layer.values?.[i], layer.low?.[i], layer.high?.[i]];
  const trials = layer.trials?.[i] ?? layer.total;
  const parts = [];
  if (value != null) parts.push(amount(value, percent, digits));
  if (low != null && high != null)
    parts.push([low, high].map((end) => amount(end, percent, digits ?? 4)).join(" to "));
  if (layer.hits && trials !== undefined) parts.push(`${plain(layer.hits[i])} of ${plain(trials)}`);
  const name = layer.kind === "intervals" ? "covers" : layer.kind === "misses" ? "misses" : layer.name;
  const rest = parts.length > 1 ? ` (${parts.slice(1).join("; ")})` : "";
  return parts.length ? [(name ? `${name}: ` : "") + parts[0] + rest] : [];
}

/** @param {Layer} layer @param {number} at @param {PanelData} panel */
function describePaths(layer, at, { percent, digits }) {
  const values = pathsOf(layer).flatMap((path) => path[at] ?? []);
  if (!values.length) return [];
  const [low, high] = [Math.min, Math.max].map((end) =>
    amount(
      values.reduce((a, b) => end(a, b)),
      percent,
      digits,
    ),
  );
  const mean = amount(values.reduce((sum, value) => sum + value) / values.length, percent, digits ?? 4);
  return [(layer.name ? `${layer.name}: ` : "") + (low === high ? low : `${low} to ${high} (mean ${mean})`)];
}

/** A place along x, or the bin whose middle it is. @param {Layer[]} layers @param {number} at @param {number | undefined} digits */
function namePlace(layers, at, digits = 8) {
  const bins = layers.find((layer) => layer.kind === "histogram" && layer.x?.includes(at));
  const [from, to] = bins?.x ? contentsOf(bins, bins.x.indexOf(at)) : [at, at];
  return from < to ? `${plain(from, digits)} to ${plain(to, digits)}` : plain(at, digits);
}

/** The indices of a layer's points at a place. Stairs keep their value until the next. @param {Layer} layer @param {number[]} places @param {number} at */
function pointsAt({ kind }, places, at) {
  if (kind === "hline") return [0];
  const here = places.flatMap((x, i) => (x === at ? [i] : []));
  const before = kind === "stairs" && !here.length ? places.findLastIndex((x) => x < at) : -1;
  return before >= 0 && before < places.length - 1 ? [before] : here;
}

/** A line that passes a place without a point there gives its nearest one. @param {Layer} layer @param {number} at @param {PanelData} panel */
function describePassing(layer, at, panel) {
  const { kind, name, x = [] } = layer;
  const passes = x.some((place) => place < at) && x.some((place) => place > at);
  if (!passes || (kind !== "line" && kind !== "curve")) return [];
  const i = x.reduce((best, place, k) => (Math.abs(place - at) < Math.abs(x[best] - at) ? k : best), 0);
  return describePoint({ ...layer, name: `${name ?? ""} at ${plain(x[i], panel.digits)}`.trim() }, i, panel);
}

/** The lines of the tooltip at a place along x. @param {Plan} plan @param {number} at */
export function describePlace({ scene: { panel, layers }, categories }, at) {
  const lines = [
    (panel.xName ? `${panel.xName}: ` : "") + (categories[at] ?? namePlace(layers, at, panel.digits)),
  ];
  for (const layer of seriesIn(layers)) {
    if (layer.kind === "paths") {
      lines.push(...describePaths(layer, at, panel));
      continue;
    }
    const here = pointsAt(layer, placesOf(layer, categories), at);
    lines.push(...here.slice(0, MOST_POINTS).flatMap((i) => describePoint(layer, i, panel)));
    if (!here.length) lines.push(...describePassing(layer, at, panel));
    if (here.length > MOST_POINTS) lines.push(`and ${plain(here.length - MOST_POINTS)} more`);
  }
  return lines;
}

/** The places where a tooltip stops: those of the data, and of a curve where it runs on beyond them. @param {Plan} plan */
export function stopsOf({ scene, categories, x }) {
  const layers = seriesIn(scene.layers);
  const data = layers.filter((layer) => !["curve", "hline", "vline"].includes(layer.kind));
  const covered = data.flatMap(spanOf);
  const first = covered.reduce((a, b) => Math.min(a, b), Infinity);
  const last = covered.reduce((a, b) => Math.max(a, b), -Infinity);
  const beyond = layers
    .flatMap((layer) => (layer.kind === "curve" || !data.length ? (layer.x ?? []) : []))
    .filter((at) => at < first || at > last);
  const places = [...data.flatMap((layer) => placesOf(layer, categories)), ...beyond];
  return [...new Set(places)].filter((at) => x.min <= at && at <= x.max).sort((a, b) => a - b);
}
