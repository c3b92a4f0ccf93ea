// Turns a chart's layers into ECharts series, and into entries of the key.

/** @import { CustomSeriesOption, SeriesOption } from "echarts" */
/** @import { Layer, Scene } from "./types.js" */
/** @import { Axis } from "./axis.js" */
import { seriesIn } from "./data.js";
import { clamp, svg } from "./dom.js";
import { keyEntry, swatch } from "./key.js";

/**
 * @typedef {object} Placing
 * @property {number[]} xs
 * @property {string} colour
 * @property {number} room pixels between neighbouring points
 * @property {number} shift pixels to the right, for a bar among others
 * @property {Axis} x
 * @property {Axis} y
 */

/** Gives each name a colour that holds across frames and panels. @param {Scene} scene */
export function coloursOf({ figure, theme }) {
  const layers = seriesIn(figure.panels.flatMap((panel) => panel.layers));
  const names = [...new Set(layers.map((layer) => layer.name ?? ""))];
  const fixed = [/simulated/i, /exact/i].map((word) => names.find((name) => word.test(name)));
  const lines = layers.filter((layer) => layer.kind !== "hline" && layer.kind !== "vline");
  const others = names.filter(
    (name) => !fixed.includes(name) && lines.some((layer) => (layer.name ?? "") === name),
  );
  const free = fixed.some(Boolean) ? [theme.ink, ...theme.series.slice(2)] : theme.series;
  /** @param {Layer} layer */
  return ({ kind, name = "" }) => {
    if (kind === "intervals") return theme.series[0];
    if (kind === "misses") return theme.ink;
    if (fixed.includes(name)) return theme.series[fixed.indexOf(name)];
    return others.includes(name) ? free[others.indexOf(name) % free.length] : theme.muted;
  };
}

/** @param {Layer} layer @param {Placing} placing */
function ranges({ low = [], high = [] }, { xs, x, y }) {
  return xs.flatMap((at, i) => {
    const [from, to] = [low[i], high[i]];
    if (from == null || to == null || (x.log && at <= 0) || (y.log && to <= 0)) return [[]];
    return [[at, clamp(from, y.min, y.max), clamp(to, y.min, y.max)]];
  });
}

/**
 * A series that is one shape, made from stretches of ranges in pixels. Gaps part the stretches.
 * @param {Layer} layer @param {Placing} placing @param {(stretch: number[][]) => string} outline @param {object} style
 * @returns {CustomSeriesOption}
 */
function shapeSeries(layer, placing, outline, style) {
  return {
    type: "custom",
    data: [[placing.x.max, placing.y.max]],
    z: layer.kind === "bars" ? 4 : 1,
    renderItem(_, api) {
      /** @type {number[][][]} */
      const stretches = [[]];
      for (const [at, low, high] of ranges(layer, placing)) {
        if (at === undefined) stretches.push([]);
        else stretches.at(-1)?.push([...api.coord([at, low]), api.coord([at, high])[1]]);
      }
      const pathData = stretches.map((stretch) => (stretch.length ? outline(stretch) : "")).join("");
      return { type: "path", shape: { pathData }, style };
    },
  };
}

/** @param {Layer} layer @param {Placing} placing */
function band(layer, placing) {
  /** @param {number[][]} stretch */
  const outline = (stretch) =>
    `M${[...stretch.map(([x, low]) => [x, low]), ...stretch.map(([x, , high]) => [x, high]).reverse()].join("L")}Z`;
  return shapeSeries(layer, placing, outline, { fill: placing.colour, opacity: 0.2 });
}

/** @param {Layer} layer @param {Placing} placing @param {string} stroke @param {number} lineWidth */
function whiskers(layer, placing, stroke, lineWidth) {
  const cap = placing.room >= 14 ? 3 : 0;
  /** @param {number[]} range */
  const whisker = ([at, low, high]) => {
    const x = at + placing.shift;
    return `M${x} ${low}V${high}${cap ? `M${x - cap} ${low}h${2 * cap}M${x - cap} ${high}h${2 * cap}` : ""}`;
  };
  return shapeSeries(layer, placing, (stretch) => stretch.map(whisker).join(""), {
    fill: "none",
    stroke,
    lineWidth,
  });
}

/** @param {Layer} layer @param {Placing} placing @param {Scene} scene @returns {SeriesOption[]} */
export function seriesOf(layer, placing, { theme }) {
  const { xs, colour, room, x, y } = placing;
  const { kind, values = [] } = layer;
  const data = xs.map((at, i) => {
    const value = values[i];
    return [x.log && at <= 0 ? Number.NaN : at, value == null || (y.log && value <= 0) ? Number.NaN : value];
  });
  const drawable = data.filter(([at, value]) => !Number.isNaN(at + value));
  const itemStyle = { color: colour, opacity: 1 };
  const lineStyle = { color: colour, width: 2, type: layer.dashed ? [6, 4] : /** @type {const} */ ("solid") };
  /** @type {SeriesOption} */
  const line = {
    type: "line",
    data: y.log || x.log ? drawable : data,
    lineStyle,
    itemStyle,
    showSymbol: false,
    z: 3,
  };
  const dots = { type: /** @type {const} */ ("scatter"), data: drawable, itemStyle, progressive: 0, z: 5 };
  const guide = { ...line, lineStyle: { color: colour, width: 1.5, type: [5, 4] }, z: 4 };
  switch (kind) {
    case "line": {
      const dotted = { ...line, showSymbol: room >= 9, symbol: "circle", symbolSize: 5 };
      return layer.low ? [band(layer, placing), dotted] : [dotted];
    }
    case "curve":
      return [line];
    case "band":
      return [band(layer, placing)];
    case "hline":
      return [{ ...guide, data: [x.min, x.max].map((at) => [at, values[0]]) }];
    case "vline":
      return [{ ...guide, data: [y.min, y.max].map((value) => [xs[0], value]) }];
    case "bars": {
      const barWidth = Math.max(room, 1);
      /** @type {SeriesOption} */
      const bars = {
        type: "bar",
        data: drawable,
        barWidth,
        barGap: 0,
        progressive: 0,
        itemStyle: { color: colour, opacity: 0.8 },
      };
      return layer.low ? [bars, whiskers(layer, placing, theme.ink, 1)] : [bars];
    }
    case "intervals":
      return [
        whiskers(layer, placing, colour, clamp(room / 4, 1, 2)),
        { ...dots, symbolSize: clamp(room * 0.6, 2, 6) },
      ];
    case "misses":
      return [whiskers(layer, placing, colour, 2.25), { ...dots, symbol: "diamond", symbolSize: 10 }];
    default: {
      const points = { ...dots, symbolSize: xs.length > 200 ? 4 : xs.length > 50 ? 5.5 : 7.5 };
      return layer.low ? [whiskers(layer, placing, colour, 1.25), points] : [points];
    }
  }
}

/** One entry for each name. @param {Layer[]} layers @param {(layer: Layer) => string} colourOf */
export function chartKey(layers, colourOf) {
  /** @param {Layer} layer */
  const shapes = (layer) => {
    const fill = colourOf(layer);
    const dashed = layer.dashed || layer.kind === "hline" || layer.kind === "vline";
    const line = svg("path", {
      d: "M0 6H20",
      stroke: fill,
      "stroke-width": 2,
      "stroke-dasharray": dashed ? "5 2.5" : "none",
    });
    const shade = svg("rect", { width: 20, height: 12, fill, opacity: 0.2 });
    if (layer.kind === "bars") return [swatch(fill, 0.8)];
    if (layer.kind === "band") return [shade];
    if (layer.kind === "misses") return [svg("path", { d: "M13 1l5 5l-5 5l-5 -5z", fill })];
    if (layer.kind === "points" || layer.kind === "intervals")
      return [svg("circle", { cx: 12, cy: 6, r: 3.75, fill })];
    return layer.low ? [shade, line] : [line];
  };
  const names = new Set(layers.flatMap((layer) => layer.name || []));
  return [...names].map((name) =>
    keyEntry(name, ...layers.filter((layer) => layer.name === name).flatMap(shapes)),
  );
}
