// Draws line and bar charts with ECharts.

/** @import { EChartsType } from "echarts" */
/** @import { Layer, Probe, Scene, View } from "./types.js" */
/** @import { Axis } from "./axis.js" */
import { categoriesOf, leastGap, placesOf, xAxisOf, yAxisOf } from "./axis.js";
import { peersOf, seriesIn } from "./data.js";
import { clamp, FONT, html, widest } from "./dom.js";
import { describePlace, stopsOf } from "./readout.js";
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

/** How far along an axis a value lies, from 0 to 1. @param {Axis} axis @param {number} value */
function partOf({ min, max, log }, value) {
  const along = log ? Math.log : Number;
  return (along(value) - along(min)) / (along(max) - along(min));
}

/** Works out the axes and where the plot lies in the picture. @param {Scene} scene */
function planChart(scene) {
  const { width } = scene;
  const categories = categoriesOf(peersOf(scene).flatMap((panel) => panel.layers));
  const y = yAxisOf(scene);
  const left = Math.max(widest(y.ticks.map(y.label), 12) + 12, scene.panel.frames.length > 1 ? 46 : 0);
  const inner = Math.max(width - left - 16, 40);
  const x = xAxisOf(scene, categories, inner, left);
  const longest = Math.min(widest(categories, 12), 120);
  const slanted = categories.length > 0 && longest + 4 > inner / x.ticks.length;
  const bottom = slanted ? longest * 0.72 + 24 : 26;
  /** @param {number} value */
  const pixel = (value) => left + inner * partOf(x, value);
  const height = Math.round(clamp(width * 0.46, scene.figure.shared ? 160 : 210, 330) + bottom - 26);
  /** @param {number} value */
  const level = (value) => 10 + (height - bottom - 10) * (1 - partOf(y, value));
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
    level,
    height,
  };
}

/** @typedef {ReturnType<typeof planChart>} Plan */

/** @param {Plan} plan @param {(layer: Layer) => string} colourOf */
function chartOption({ scene, categories, x, y, left, inner, bottom, slanted, pixel, level }, colourOf) {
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
      { xs: placesOf(layer, categories), colour: colourOf(layer), room, shift, x, y, pixel, level },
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
      // Charts side by side stay level, if only one has a name.
      yName.style.minHeight = scene.figure.panels.some((panel) => panel.yName) ? "1.35em" : "";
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
