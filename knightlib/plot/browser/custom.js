// Draws a chart whose options come from go-echarts.

/** @import { EChartsType } from "echarts" */
/** @import { Layer, PanelData, Scene, Theme, View } from "./types.js" */
import { libraryFor } from "./chart.js";
import { layersAt, topmost } from "./data.js";
import { clamp, FONT, html } from "./dom.js";
import { plain } from "./format.js";

/** @typedef {Record<string, unknown>} Options */

/** Options that make markup, open or fetch an address, or bring other options in. */
const ACTIVE = [
  "link",
  "sublink",
  "dataView",
  "saveAsImage",
  "image",
  "svgElement",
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

/** ECharts takes a part of its options alone or in a list. @param {unknown} part */
export function listOf(part) {
  return /** @type {Options[]} */ ([part ?? []].flat());
}

/** The author's options in a frame. @param {PanelData} panel @param {Layer[]} layers @returns {Options} */
export function optionAt(panel, layers) {
  return topmost(layers, "option")?.option ?? panel.option ?? {};
}

/** @param {Options} option */
function hasHeat(option) {
  return listOf(option.series).some((series) => series.type === "heatmap");
}

/** Where a colour bar goes unless the author has placed it. */
const UNDER = { orient: "horizontal", left: "center", bottom: 0 };

/** The colour bars, with what the author has left open filled in. A heat map needs one. @param {Options} option @param {Theme} theme */
function colourBars(option, theme) {
  const heat = listOf(option.series).filter((series) => series.type === "heatmap");
  const items = heat.flatMap((series) => listOf(series.data));
  const values = items.map((item) => Number(listOf(item?.value ?? item)[2])).filter(Number.isFinite);
  const [min, max] = [Math.min, Math.max].map((end) => values.reduce((a, b) => end(a, b), 0));
  const given = listOf(option.visualMap);
  const range = { min, max: max > min ? max : min + 1, calculable: true, formatter: writeRange };
  return (heat.length && !given.length ? [{}] : given).map((bar) => ({
    ...(heat.length && range),
    ...("orient" in bar || "left" in bar || "right" in bar || "top" in bar ? {} : UNDER),
    ...("inRange" in bar || "pieces" in bar ? {} : { inRange: { color: theme.sequential } }),
    textStyle: { color: theme.muted },
    ...bar,
  }));
}

/** @param {unknown[]} ends */
function writeRange(...ends) {
  return ends.flatMap((end) => (typeof end === "number" ? plain(end, 3) : [])).join(" to ");
}

/** The look of Knightbook's own charts, as an ECharts theme: the author's options override it. @param {Theme} theme */
function lookOf(theme) {
  const [muted, ink] = [{ color: theme.muted }, { color: theme.ink }];
  const axis = {
    axisLine: { lineStyle: { color: theme.axis } },
    axisTick: { lineStyle: { color: theme.axis } },
    axisLabel: muted,
    nameTextStyle: muted,
    splitLine: { lineStyle: { color: theme.rule } },
  };
  return {
    darkMode: theme.dark,
    color: theme.series,
    textStyle: { fontFamily: FONT, ...ink },
    title: { textStyle: { ...ink, fontSize: 15 }, subtextStyle: muted, top: 2, itemGap: 6 },
    legend: { textStyle: ink, inactiveColor: theme.axis, pageTextStyle: muted, bottom: 2 },
    tooltip: { backgroundColor: theme.paper, borderColor: theme.border, textStyle: ink },
    pie: { label: ink },
    boxplot: { itemStyle: { color: theme.paper } },
    gauge: { axisLabel: muted, title: muted, detail: ink },
    radar: { ...axis, axisName: muted, splitArea: { show: false } },
    ...{ categoryAxis: axis, valueAxis: axis, logAxis: axis, timeAxis: axis },
  };
}

/** A heat map's columns for each of its rows, if its cells can be square. @param {Options} option */
function shapeOf(option) {
  const [columns, rows] = [option.xAxis, option.yAxis].map((axes) => listOf(listOf(axes)[0]?.data).length);
  return hasHeat(option) && rows <= 2 * columns && columns <= 1.25 * rows && rows
    ? columns / rows
    : undefined;
}

/** All frames have the height of the first. @param {Scene} scene */
function heightOf({ panel, width }) {
  const square = shapeOf(optionAt(panel, layersAt(panel, 0)));
  return Math.round(square ? clamp(width + 60, 300, 520) : clamp(width * 0.6, 300, 420));
}

/**
 * A line is read wherever the pointer is along the axis, and not only on its dots.
 * A template such as "{b}: {c}" would then name only the first of several series.
 * @param {Options} option
 */
function readAlongAxis(option) {
  const series = listOf(option.series);
  const templated = series.length > 1 && listOf(option.tooltip)[0]?.formatter;
  return series.some(({ type }) => type === "line") && !hasHeat(option) && !templated;
}

/** The author's options, made safe and fitted to the figure. @param {Scene} scene */
function customOption(scene) {
  const { panel, layers, theme, width } = scene;
  const option = /** @type {Options} */ (inert(optionAt(panel, layers)));
  if (String(option.color) === DEFAULT_COLOURS) delete option.color;
  const visualMap = colourBars(option, theme);
  const { text, subtext } = listOf(option.title)[0] ?? {};
  const top = (text ? 30 : 0) + (subtext ? 18 : 0) + 8;
  // The axes' labels and names lie within these bounds.
  const room = { left: 8, right: 24, top, bottom: visualMap.length ? 68 : 32, outerBoundsMode: "same" };
  const legendAbove = listOf(option.legend).some((legend) => legend.top !== undefined);
  if (legendAbove) room.top += 30;
  const shape = shapeOf(option);
  if (shape) {
    const [across, down] = [30, listOf(option.xAxis)[0]?.name ? 64 : 30]; // for the labels and names
    const spare = width - across - shape * (heightOf(scene) - room.top - room.bottom - down);
    room.left = room.right = Math.max(8, spare / 2);
  }
  /** @param {unknown} part @param {Options} usual */
  const over = (part, usual) => listOf(part).map((own) => ({ ...usual, ...own }));
  return {
    backgroundColor: "transparent",
    ...option,
    grid: over(listOf(option.grid).length ? option.grid : {}, room),
    xAxis: over(option.xAxis, { nameLocation: "middle", nameGap: 28 }),
    legend: over(option.legend, { show: !hasHeat(option) }),
    visualMap,
    animation: false,
    progressive: 0, // or a large chart would be printed and saved half drawn
    tooltip: {
      valueFormatter: (/** @type {unknown} */ value) =>
        typeof value === "number" ? plain(value, 12) : String(value ?? ""),
      trigger: readAlongAxis(option) ? "axis" : "item",
      ...listOf(option.tooltip)[0],
      // A rich text tooltip is painted, where the usual one is set as HTML.
      renderMode: "richText",
      confine: true,
    },
  };
}

/** SVG is sharp on paper and is drawn at once, but with more items than this only a canvas is quick. */
const MOST_SHAPES = 10_000;

/**
 * On a canvas ECharts paints a heat map over many frames whatever the options
 * say, so it would be printed blank and saved half drawn.
 * @param {Options} option
 */
function rendererFor(option) {
  const items = listOf(option.series).flatMap((series) => listOf(series.data));
  return items.length > MOST_SHAPES && !hasHeat(option) ? "canvas" : "svg";
}

/** @param {HTMLElement} host @returns {View} */
export function customView(host) {
  const canvas = html("div", { class: "kf-echarts" });
  /** @type {EChartsType | undefined} */
  let chart;
  /** The theme, size and renderer that the chart was made for. */
  let madeFor = "";
  return {
    draw(scene) {
      const { theme, width } = scene;
      const echarts = libraryFor(host);
      if (!echarts) return [];
      const option = customOption(scene);
      const size = { width, height: heightOf(scene) };
      const renderer = rendererFor(option);
      const wanted = [theme.dark, width, size.height, renderer].join();
      if (!chart || madeFor !== wanted) {
        chart?.dispose();
        host.replaceChildren(canvas);
        const devicePixelRatio = Math.max(globalThis.devicePixelRatio ?? 1, 2);
        chart = echarts.init(canvas, lookOf(theme), { ...size, renderer, devicePixelRatio });
        madeFor = wanted;
      }
      chart.setOption(option, { notMerge: true });
      canvas.querySelector("svg")?.setAttribute("viewBox", `0 0 ${width} ${size.height}`); // to shrink on paper
      return [];
    },
    dispose: () => chart?.dispose(),
  };
}
