// Draws a chart whose options come from go-echarts.

/** @import { EChartsType } from "echarts" */
/** @import { View } from "./types.js" */
import { libraryFor } from "./chart.js";
import { clamp, FONT, html } from "./dom.js";

/** Options that make markup, open or fetch an address, or bring other options in. */
const ACTIVE = [
  "link",
  "sublink",
  "dataView",
  "saveAsImage",
  "image",
  "cursor",
  "baseOption",
  "options",
  "media",
  "__proto__",
];

/** A copy of options that can only draw. @param {unknown} value @returns {unknown} */
function inert(value) {
  if (typeof value === "string") return /^image:\/\/(?!data:)/.test(value) ? "circle" : value;
  if (Array.isArray(value)) return value.map(inert);
  if (!value || typeof value !== "object") return value;
  const entries = Object.entries(value).filter(([name, v]) => v !== null && !ACTIVE.includes(name));
  return Object.fromEntries(entries.map(([name, v]) => [name, inert(v)]));
}

/** The palette that go-echarts fills in when the author chose none. */
const DEFAULT_COLOURS = "#5470c6,#91cc75,#fac858,#ee6666,#73c0de,#3ba272,#fc8452,#9a60b4,#ea7ccc";

/** @param {HTMLElement} host @returns {View} */
export function customView(host) {
  /** @type {EChartsType | undefined} */
  let chart;
  return {
    draw({ panel, theme, width }) {
      const echarts = libraryFor(host);
      if (!echarts) return [];
      chart?.dispose();
      const canvas = html("div", { class: "kf-echarts" });
      host.replaceChildren(canvas);
      const size = {
        width,
        height: clamp(width * 0.6, 300, 420),
        devicePixelRatio: Math.max(devicePixelRatio, 2),
      };
      chart = echarts.init(canvas, theme.dark ? "dark" : null, size);
      const option = /** @type {Record<string, unknown>} */ (inert(panel.option ?? {}));
      if (String(option.color) === DEFAULT_COLOURS) delete option.color;
      chart.setOption({
        backgroundColor: "transparent",
        color: theme.series,
        textStyle: { fontFamily: FONT },
        grid: { left: 8, right: 24, outerBoundsMode: "same" },
        ...option,
        animation: false,
        // A rich text tooltip is painted, where the usual one is set as HTML.
        tooltip: { ...([option.tooltip].flat()[0] ?? {}), renderMode: "richText", confine: true },
      });
      return [];
    },
    dispose: () => chart?.dispose(),
  };
}
