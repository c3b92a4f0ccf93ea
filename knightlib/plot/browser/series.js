// Turns a chart's layers into ECharts series, and into entries of the key.

/** @import { CustomSeriesOption, SeriesOption } from "echarts" */
/** @import { Layer, Scene } from "./types.js" */
/** @import { Axis } from "./axis.js" */
import { edgesOf, pathsOf, seriesIn } from "./data.js";
import { clamp, svg } from "./dom.js";
import { keyEntry, swatch } from "./key.js";
import { chosenColour } from "./theme.js";

/**
 * @typedef {object} Placing
 * @property {number[]} xs
 * @property {string} colour
 * @property {number} room pixels between neighbouring points
 * @property {number} shift pixels to the right, for a bar among others
 * @property {Axis} x
 * @property {Axis} y
 * @property {(x: number) => number} pixel from the left
 * @property {(y: number) => number} level in pixels from the top
 */

/** Gives each name a colour that holds across frames and panels. @param {Scene} scene */
export function coloursOf({ figure, theme }) {
  const layers = seriesIn(figure.panels.flatMap((panel) => (panel.kind === "chart" ? panel.layers : [])));
  const names = [...new Set(layers.map((layer) => layer.name ?? ""))];
  const fixed = [/simulated/i, /exact/i].map((word) => names.find((name) => word.test(name)));
  const lines = layers.filter((layer) => layer.kind !== "hline" && layer.kind !== "vline" && !layer.colour);
  const others = names.filter(
    (name) => !fixed.includes(name) && lines.some((layer) => (layer.name ?? "") === name),
  );
  const taken = new Set(layers.map((layer) => chosenColour(layer, theme)));
  const all = fixed.some(Boolean) ? [theme.ink, ...theme.series.slice(2)] : theme.series;
  const free = all.every((colour) => taken.has(colour)) ? all : all.filter((colour) => !taken.has(colour));
  /** @param {Layer} layer */
  return (layer) => {
    const { kind, name = "" } = layer;
    if (kind === "misses") return theme.ink;
    const chosen = chosenColour(layer, theme);
    if (chosen) return chosen;
    if (kind === "intervals") return theme.series[0];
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
    clip: true,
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

/**
 * A series of paths that are given in pixels.
 * @param {Placing} placing @param {string[]} outlines @param {object} style @returns {CustomSeriesOption}
 */
function pathSeries({ x, y }, outlines, style) {
  const type = /** @type {const} */ ("path");
  const children = outlines.map((pathData) => ({ type, shape: { pathData }, style }));
  return {
    type: "custom",
    data: [[x.max, y.max]],
    clip: true,
    z: 2,
    renderItem: () => ({ type: "group", children }),
  };
}

/** A histogram is pale enough for a law, or another histogram, to show on it. */
const HISTOGRAM_OPACITY = 0.5;

/** @param {Layer} layer @param {Placing} placing */
function histogram(layer, placing) {
  const { xs, x, y, pixel, level } = placing;
  const bars = xs.map((_, i) => {
    const [left, right] = edgesOf(layer, i).map((edge) => pixel(clamp(edge, x.min, x.max)));
    const height = layer.values?.[i] ?? 0;
    const foot = level(clamp(0, y.min, y.max));
    // A bin that holds any sample can be seen.
    const top = height > y.min ? Math.min(level(Math.min(height, y.max)), foot - 1.5) : foot;
    const gap = right - left >= 5 ? 0.5 : 0;
    return right > left ? `M${left + gap} ${foot}V${top}H${Math.max(right - gap, left + 0.75)}V${foot}Z` : "";
  });
  return pathSeries(placing, [bars.join("")], { fill: placing.colour, opacity: HISTOGRAM_OPACITY });
}

/** Sample paths are drawn as at most so many shapes. */
const MOST_SHAPES = 400;

/** One sample path. Of the points in one column of pixels it keeps the outermost. @param {(number | null)[]} values @param {Placing} placing */
function trace(values, { pixel, level }) {
  const ys = values.map((value) => level(value ?? Number.NaN));
  /** @param {number} i */
  const shown = (i) => Number.isFinite(pixel(i) + ys[i]);
  let outline = "";
  for (let i = 0; i < values.length; i++) {
    if (!shown(i)) continue;
    const [first, x] = [i, pixel(i)];
    while (shown(i + 1) && pixel(i + 1) < x + 1) i++;
    const ends = ys.slice(first, i + 1).sort((a, b) => (ys[first] < ys[i] ? a - b : b - a));
    if (ends.length > 2) ends.splice(1, ends.length - 2);
    const points = ends.map((y) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`).join("L");
    if (shown(first - 1)) outline += `L${points}`;
    else outline += `M${points}${shown(i + 1) ? "" : "h2"}`;
  }
  return outline;
}

/** @param {Layer} layer @param {Placing} placing */
function samplePaths(layer, placing) {
  const paths = pathsOf(layer);
  const outlines = paths.slice(0, MOST_SHAPES).map(() => "");
  for (const [i, path] of paths.entries()) outlines[i % MOST_SHAPES] += trace(path, placing);
  const opacity = clamp(1.8 / Math.sqrt(paths.length), 0.04, 0.8);
  return pathSeries(placing, outlines, {
    fill: "none",
    stroke: placing.colour,
    lineWidth: 1,
    lineJoin: "round",
    opacity,
  });
}

/** The corners of a step chart. A distribution function runs on to both ends of the axis. @param {Layer} layer @param {number[][]} data @param {Placing} placing */
function corners({ total }, data, { x, y }) {
  const last = data.at(-1);
  const before = [x.min, y.log ? Number.NaN : 0];
  const points =
    total && last
      ? [...(data[0][0] >= x.min ? [before] : []), ...data, [Math.max(x.max, last[0]), last[1]]]
      : data;
  return points.flatMap((point, i) => (i ? [[point[0], points[i - 1][1]], point] : [point]));
}

/** @param {Layer} layer @param {Placing} placing @param {Scene} scene @returns {SeriesOption[]} */
export function seriesOf(layer, placing, { theme }) {
  const { xs, colour, room, x, y } = placing;
  const { kind, values = [] } = layer;
  const data = xs.map((at, i) => {
    const value = values[i];
    return [x.log && at <= 0 ? Number.NaN : at, value == null || (y.log && value <= 0) ? Number.NaN : value];
  });
  /** @param {number} i */
  const shown = (i) => i in data && !Number.isNaN(data[i][0] + data[i][1]);
  const drawable = data.filter((_, i) => shown(i));
  const itemStyle = { color: colour, opacity: 1 };
  const lineStyle = { color: colour, width: 2, type: layer.dashed ? [6, 4] : /** @type {const} */ ("solid") };
  /** @type {SeriesOption} */
  const line = {
    type: "line",
    data,
    lineStyle,
    itemStyle,
    showSymbol: false,
    z: 3,
  };
  const dots = { type: /** @type {const} */ ("scatter"), data: drawable, itemStyle, progressive: 0, z: 5 };
  const alone = data.filter((_, i) => shown(i) && !shown(i - 1) && !shown(i + 1));
  // A point between two gaps has no line to show it.
  const lone = alone.length ? [{ ...dots, data: alone, symbolSize: 5 }] : [];
  const guide = { ...line, lineStyle: { color: colour, width: 1.5, type: [5, 4] }, z: 4 };
  switch (kind) {
    case "line": {
      const drawn =
        room >= 9 ? [{ ...line, showSymbol: true, symbol: "circle", symbolSize: 5 }] : [line, ...lone];
      return layer.low ? [band(layer, placing), ...drawn] : drawn;
    }
    case "curve":
      return [line, ...lone];
    case "stairs":
      return [
        { ...line, data: corners(layer, data, placing), showSymbol: data.length === 1 && !layer.total },
      ];
    case "histogram":
      return [histogram(layer, placing)];
    case "paths":
      return [samplePaths(layer, placing)];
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
      "stroke-width": layer.kind === "paths" ? 1 : 2,
      "stroke-dasharray": dashed ? "5 2.5" : "none",
    });
    const shade = svg("rect", { width: 20, height: 12, fill, opacity: 0.2 });
    if (layer.kind === "bars") return [swatch(fill, 0.8)];
    if (layer.kind === "histogram") return [swatch(fill, HISTOGRAM_OPACITY)];
    if (layer.kind === "band") return [shade];
    if (layer.kind === "misses") return [svg("path", { d: "M13 1l5 5l-5 5l-5 -5z", fill })];
    if (layer.kind === "points" || layer.kind === "intervals")
      return [svg("circle", { cx: 12, cy: 6, r: 3.75, fill })];
    return layer.low ? [shade, line] : [line];
  };
  // Several series may have one name and one look.
  const distinct = [...new Map(layers.map((l) => [`${l.kind} ${l.colour} ${l.name}`, l])).values()];
  const names = new Set(layers.flatMap((layer) => layer.name || []));
  return [...names].map((name) =>
    keyEntry(name, ...distinct.filter((layer) => layer.name === name).flatMap(shapes)),
  );
}
