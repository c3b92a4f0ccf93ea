// Draws line and bar charts with ECharts.

/** @import { EChartsType } from "echarts" */
/** @import { Layer, Probe, Scene, View } from "./types.js" */
/** @import { Axis } from "./axis.js" */
import { categoriesOf, leastGap, placesOf, xAxisOf, yAxisOf } from "./axis.js";
import { seriesIn } from "./data.js";
import { clamp, FONT, html, widest } from "./dom.js";
import { amount, plain } from "./format.js";
import { chartKey, coloursOf, seriesOf } from "./series.js";

/** Returns ECharts, or says in the host why there is none. @param {HTMLElement} host */
export function libraryFor(host) {
  const echarts = globalThis.knightbookECharts;
  if (!echarts) {
    const failed =
      "ECharts could not be loaded. Run `knightbook report` once with a network, then the set-up cell again.";
    host.replaceChildren(html("p", {}, echarts === null ? failed : "Loading the chart library…"));
  }
  return echarts;
}

/** @param {Scene} scene @param {Axis} axis @param {boolean} upright */
function axisOption({ theme }, axis, upright) {
  const customValues = axis.ticks;
  return {
    type: axis.log ? "log" : "value",
    min: axis.min,
    max: axis.max,
    containShape: false,
    startValue: axis.log ? axis.min : clamp(0, axis.min, axis.max),
    axisLine: { show: !upright, onZero: false, lineStyle: { color: theme.axis } },
    axisTick: { show: !upright, customValues, length: 4, lineStyle: { color: theme.axis } },
    splitLine: { show: upright, showMinLine: true, showMaxLine: true, lineStyle: { color: theme.rule } },
    axisLabel: { customValues, formatter: axis.label, color: theme.muted, fontSize: 12, fontFamily: FONT },
  };
}

/** Works out the axes and where the plot lies in the picture. @param {Scene} scene */
function planChart(scene) {
  const { width } = scene;
  const categories = categoriesOf(scene.panel.layers);
  const y = yAxisOf(scene);
  const left = Math.max(widest(y.ticks.map(y.label), 12) + 12, scene.panel.frames.length > 1 ? 46 : 0);
  const inner = Math.max(width - left - 16, 40);
  const x = xAxisOf(scene, categories, inner);
  const longest = Math.min(widest(categories, 12), 120);
  const slanted = categories.length > 0 && longest + 4 > inner / x.ticks.length;
  const bottom = slanted ? longest * 0.72 + 24 : 26;
  /** @param {number} value */
  const along = (value) => (x.log ? Math.log(value) : value);
  /** @param {number} value */
  const pixel = (value) => left + (inner * (along(value) - along(x.min))) / (along(x.max) - along(x.min));
  return {
    scene,
    categories,
    x,
    y,
    left,
    inner,
    bottom,
    slanted,
    pixel,
    height: Math.round(clamp(width * 0.46, 210, 330) + bottom - 26),
  };
}

/** @typedef {ReturnType<typeof planChart>} Plan */

/** @param {Plan} plan @param {(layer: Layer) => string} colourOf */
function chartOption({ scene, categories, x, y, left, inner, bottom, slanted, pixel }, colourOf) {
  const layers = seriesIn(scene.layers);
  const bars = layers.filter((layer) => layer.kind === "bars");
  /** @param {Layer[]} group */
  const roomIn = (group) => {
    const pixels = group.flatMap((layer) => placesOf(layer, categories).map(pixel)).filter(Number.isFinite);
    return new Set(pixels).size > 1 ? leastGap(pixels) : 24;
  };
  const barRoom = Math.min((roomIn(bars) * 0.86) / bars.length, 56);
  const series = layers.flatMap((layer) => {
    const bar = bars.indexOf(layer);
    const room =
      bar >= 0 ? barRoom : roomIn(layers.filter((other) => other === layer || other.kind === "intervals"));
    const shift = bar >= 0 ? (bar - (bars.length - 1) / 2) * room : 0;
    return seriesOf(
      layer,
      { xs: placesOf(layer, categories), colour: colourOf(layer), room, shift, x, y },
      scene,
    );
  });
  const xAxis = axisOption(scene, x, false);
  if (slanted) Object.assign(xAxis.axisLabel, { rotate: 45, width: 120, overflow: "truncate" });
  return {
    animation: false,
    grid: { left, width: inner, top: 10, bottom, outerBoundsMode: "none" },
    xAxis,
    yAxis: axisOption(scene, y, true),
    series: series.map((one) => ({ ...one, silent: true })),
  };
}

/** A tooltip lists so many points of one series. */
const MOST_POINTS = 8;

/** @param {Layer} layer @param {number} i @param {boolean | undefined} percent @returns {string[]} one line, or none for a gap */
function describePoint(layer, i, percent) {
  const [value, low, high] = [layer.values?.[i], layer.low?.[i], layer.high?.[i]];
  const parts = [];
  if (value != null) parts.push(amount(value, percent));
  if (low != null && high != null) parts.push(`${amount(low, percent, 4)} to ${amount(high, percent, 4)}`);
  if (layer.hits && layer.trials) parts.push(`${plain(layer.hits[i])} of ${plain(layer.trials[i])}`);
  const name = { intervals: "covers", misses: "misses" }[layer.kind] ?? layer.name;
  const rest = parts.length > 1 ? ` (${parts.slice(1).join("; ")})` : "";
  return parts.length ? [(name ? `${name}: ` : "") + parts[0] + rest] : [];
}

/** The lines of the tooltip at a place along x. @param {Plan} plan @param {number} at */
function describePlace({ scene, categories }, at) {
  const { xName, percent } = scene.panel;
  const lines = [(xName ? `${xName}: ` : "") + (categories[at] ?? plain(at))];
  for (const layer of seriesIn(scene.layers)) {
    const here =
      layer.kind === "hline" ? [0] : placesOf(layer, categories).flatMap((x, i) => (x === at ? [i] : []));
    lines.push(...here.slice(0, MOST_POINTS).flatMap((i) => describePoint(layer, i, percent)));
    if (here.length > MOST_POINTS) lines.push(`and ${plain(here.length - MOST_POINTS)} more`);
  }
  return lines;
}

/** The places where a tooltip stops: those of the data, or of a curve if there is nothing else. @param {Plan} plan */
function stopsOf({ scene, categories, pixel }) {
  const layers = seriesIn(scene.layers);
  const data = layers.filter((layer) => !["curve", "hline", "vline"].includes(layer.kind));
  const places = (data.length ? data : layers).flatMap((layer) => placesOf(layer, categories));
  return [...new Set(places)].filter((at) => Number.isFinite(pixel(at))).sort((a, b) => a - b);
}

/** @param {HTMLElement} host @returns {View} */
export function chartView(host) {
  const [yName, canvas, xName] = ["kf-y-name", "kf-echarts", "kf-x-name"].map((name) =>
    html("div", { class: name }),
  );
  /** @type {EChartsType | undefined} */
  let chart;
  /** @type {Plan | undefined} */
  let plan;
  let cursor = 0;
  /** @param {(stops: number[], plan: Plan) => number} choose @returns {Probe | undefined} */
  const probe = (choose) => {
    const stops = plan ? stopsOf(plan) : [];
    if (!plan || !stops.length) return undefined;
    cursor = clamp(choose(stops, plan), 0, stops.length - 1);
    const at = stops[cursor];
    return {
      lines: describePlace(plan, at),
      box: [plan.pixel(at), canvas.offsetTop + 10, 0, plan.height - plan.bottom - 10],
    };
  };
  return {
    draw(scene) {
      const echarts = libraryFor(host);
      if (!echarts) return [];
      plan = planChart(scene);
      const size = { width: scene.width, height: plan.height };
      if (!chart) host.replaceChildren(yName, canvas, xName);
      chart ??= echarts.init(canvas, null, { renderer: "svg", ...size });
      if (chart.getWidth() !== size.width || chart.getHeight() !== size.height) chart.resize(size);
      const colourOf = coloursOf(scene);
      chart.setOption(chartOption(plan, colourOf), { notMerge: true });
      chart.getZr().flush();
      canvas.querySelector("svg")?.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`); // to shrink on paper
      yName.textContent = scene.panel.yName ?? "";
      xName.textContent = scene.panel.xName ?? "";
      return chartKey(seriesIn(scene.layers), colourOf);
    },
    point: (x) =>
      probe((stops, { pixel }) =>
        stops.reduce(
          (best, at, i) => (Math.abs(pixel(at) - x) < Math.abs(pixel(stops[best]) - x) ? i : best),
          0,
        ),
      ),
    move: (dx) => probe(() => cursor + dx),
    dispose: () => chart?.dispose(),
  };
}
