// A figure's JSON may come from anyone, so its text only ever becomes text nodes.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} node @param {Attributes} attributes @param {(Node | string)[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';

const ruler = document.createElement("canvas").getContext("2d");

/** The width in pixels of the longest text. @param {string[]} texts @param {number} size */
export function widest(texts, size) {
  if (!ruler) return 0;
  ruler.font = `${size}px ${FONT}`;
  return [...new Set(texts)].reduce((most, text) => Math.max(most, ruler.measureText(text).width), 0);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
