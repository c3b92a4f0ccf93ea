// Deals a figure's panels into rows.

/** @import { FigureData } from "./types.js" */

export const GAP = 12;
/** Panels that would be narrower than this go under each other. */
const NARROWEST = { diagram: 200, chart: 300, echarts: 300, list: 300 };
/** The same for small multiples, which share most of their key. */
const NARROWEST_MULTIPLE = { diagram: 130, chart: 150, echarts: 200, list: 130 };
/** The width of a list beside a picture. */
export const LIST_WIDTH = 210;

/**
 * Returns the rows, each with the index and the width of its panels.
 * @param {FigureData} figure @param {number} total the width of the figure
 */
export function arrange({ panels, columns, shared }, total) {
  const count = panels.length;
  const lists = panels.filter(({ kind }) => kind === "list").length;
  const rest = Math.floor((total - lists * LIST_WIDTH - GAP * (count - 1)) / (count - lists));
  if (!shared && lists > 0 && lists < count && rest >= NARROWEST.list) {
    return [panels.map(({ kind }, index) => ({ index, width: kind === "list" ? LIST_WIDTH : rest }))];
  }
  const narrowest = Math.max(...panels.map(({ kind }) => (shared ? NARROWEST_MULTIPLE : NARROWEST)[kind]));
  const fit = Math.max(1, Math.floor((total + GAP) / (narrowest + GAP)));
  const even = Math.ceil(count / Math.ceil(count / fit));
  const across = columns && columns >= 1 && Math.min(columns, count) <= fit ? Math.min(columns, count) : even;
  const width = Math.floor((total - GAP * (across - 1)) / across);
  const places = panels.map((_, index) => ({ index, width }));
  return places.filter((_, i) => i % across === 0).map(({ index }) => places.slice(index, index + across));
}
