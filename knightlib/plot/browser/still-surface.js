// Stands in for the page where there is no browser: elements that only remember
// what was put in them, and an ECharts that draws into those.

/** @import { EChartsType } from "echarts" */
/** @import { ECharts } from "./types.js" */

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`).replace(/[^\t\n -\ufffd]/g, " "); // XML has no way to write control characters
}

/** The part of an element that the views use. */
export class Sketch {
  /** @type {Record<string, string>} */
  attributes = {};
  /** @type {(Sketch | string)[]} */
  children = [];
  /** @type {Record<string, string>} */
  style = {};
  /** @type {EChartsType | undefined} */
  chart;

  /** @param {string} tag */
  constructor(tag) {
    this.tag = tag;
  }

  /** @param {string} name @param {string} value */
  setAttribute(name, value) {
    this.attributes[name] = value;
  }

  /** @param {(Sketch | string)[]} children */
  append(...children) {
    this.children.push(...children);
  }

  /** @param {(Sketch | string)[]} children */
  replaceChildren(...children) {
    this.children = children;
  }

  querySelector() {
    return null;
  }

  /** @returns {string} */
  get textContent() {
    return this.children.map((child) => (typeof child === "string" ? child : child.textContent)).join("");
  }

  set textContent(text) {
    this.children = [text];
  }

  /** @returns {string} */
  get outerHTML() {
    let [text, style] = [`<${this.tag}`, ""];
    for (const name in this.attributes) text += ` ${name}="${escaped(this.attributes[name])}"`;
    for (const name in this.style) style += `${name}:${this.style[name]};`;
    if (style) text += ` style="${escaped(style)}"`;
    const inner = this.children.map((child) =>
      typeof child === "string" ? escaped(child) : child.outerHTML,
    );
    return inner.length ? `${text}>${inner.join("")}</${this.tag}>` : `${text}/>`;
  }
}

/**
 * Has thousands of like dots drawn as one shape, which is many times quicker,
 * and nothing left for a later frame, which never comes.
 * @param {Record<string, unknown>} option
 */
function quickened(option) {
  const series = /** @type {{type?: string, data?: unknown[]}[]} */ ([option.series ?? []].flat());
  return {
    ...option,
    series: series.map((one) => {
      const alike = one.type === "scatter" && !option.visualMap && one.data?.every(Array.isArray);
      return { ...one, progressive: 0, ...(alike ? { large: true, largeThreshold: 2000 } : {}) };
    }),
  };
}

/** Returns an ECharts whose charts draw SVG for the sketch that they are given. @param {ECharts} echarts */
export function offscreen(echarts) {
  /** @param {Sketch} host @param {string | null} theme @param {{width: number, height: number}} size */
  const init = (host, theme, { width, height }) => {
    const chart = echarts.init(null, theme, { renderer: "svg", ssr: true, width, height });
    const setOption = chart.setOption.bind(chart);
    host.chart = Object.assign(chart, {
      /** @param {Record<string, unknown>} option @param {object} how */
      setOption: (option, how) => setOption(quickened(option), how),
    });
    return host.chart;
  };
  return /** @type {ECharts} */ (/** @type {unknown} */ ({ ...echarts, init }));
}

/** @typedef {{tag: string, attrs?: Record<string, unknown>, children?: ChartNode[], text?: string}} ChartNode */

/**
 * Copies what a chart has drawn. ECharts' own renderToSVGString does not escape
 * attributes, and its ids count the charts that were drawn before.
 * @param {EChartsType} chart @param {string} prefix for its ids
 */
export function sketchOf(chart, prefix) {
  /** @param {ChartNode} node */
  const copy = ({ tag, attrs = {}, children, text }) => {
    const sketch = new Sketch(tag);
    for (const name in attrs) {
      if (attrs[name] == null || name === "class" || name.startsWith("ecmeta")) continue;
      sketch.attributes[name] = String(attrs[name]).replace(/^(url\(#)?zr\d+/, `$1${prefix}`);
    }
    sketch.children = children?.length
      ? children.filter((child) => child.tag !== "style").map(copy)
      : [text ?? ""];
    return sketch;
  };
  const painter = /** @type {{renderToVNode(options: object): ChartNode}} */ (
    /** @type {unknown} */ (chart.getZr().painter)
  );
  return copy(painter.renderToVNode({ compress: true, useViewBox: true }));
}
