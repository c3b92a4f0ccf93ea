// The entries of the key under a picture.

/** @import { FigureData, PanelData } from "./types.js" */
/** @import { Scale } from "./scale.js" */
import { html, svg } from "./dom.js";
import { tickWriter } from "./format.js";

/** @param {string} name @param {SVGElement[]} shapes drawn in a box of 20 by 12 */
export function keyEntry(name, ...shapes) {
  return html(
    "span",
    { class: "kf-entry" },
    svg("svg", { width: 20, height: 12, "aria-hidden": "true" }, ...shapes),
    name,
  );
}

/** @param {string} fill */
export function swatch(fill, opacity = 1) {
  return svg("rect", { x: 6, width: 12, height: 12, rx: 2, fill, opacity });
}

/** @param {Scale} scale @param {PanelData} panel */
export function colourBar({ shades, place, ticks }, panel) {
  const bar = svg(
    "svg",
    { viewBox: `0 0 ${shades.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    ...shades.flatMap((fill, x) => (x % 2 ? [] : svg("rect", { x, width: 3, height: 1, fill }))),
  );
  const size = Math.max(...ticks.map(Math.abs));
  const write = tickWriter(size, panel.scale === "log" ? size : ticks[1] - ticks[0], panel.percent);
  const labels = ticks.map((value) => {
    const label = html("span", {}, write(value));
    label.style.left = `${100 * place(value)}%`;
    return label;
  });
  const name = [panel.legend, panel.scale === "log" && "log scale"].filter(Boolean).join(", ");
  return html("div", { class: "kf-scale" }, bar, html("div", {}, ...labels), name);
}

/**
 * An entry stands under the panel that it describes. In a grid, one that every panel has stands once, under all.
 * @template {{outerHTML: string}} Entry
 * @param {FigureData} figure @param {Entry[][]} keys of each panel
 */
export function dealKeys({ shared }, keys) {
  if (!shared) return { own: keys, common: [] };
  const looks = keys.map((key) => new Set(key.map((entry) => entry.outerHTML)));
  /** @param {Entry} entry */
  const inAll = ({ outerHTML }) => looks.every((look) => look.has(outerHTML));
  return { own: keys.map((key) => key.filter((entry) => !inAll(entry))), common: keys[0].filter(inAll) };
}
