// A figure's data as CSV.

/** @import { FigureData, Layer, PanelData } from "./types.js" */
/** @import { Row } from "./row.js" */
import { customRows } from "./custom-rows.js";
import { contentsOf, layersAt, pathsOf, seriesIn, topmost, unpack } from "./data.js";
import { column } from "./row.js";

/** A spreadsheet would run text that starts like a formula, so that gets an apostrophe. @param {unknown} value */
function csvField(value) {
  if (typeof value === "number") return String(value);
  let text = typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
  if (/^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(text) && !/^-?\d+(\.\d+)?(e[-+]\d+)?$/.test(text))
    text = `'${text}`;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {PanelData} panel @param {Layer[]} layers @returns {Row[]} */
function diagramRows(panel, layers) {
  const ring = topmost(layers, "ring")?.values?.[0] ?? undefined;
  // Under a slider, each ring of a search is listed once. A still picture has all that it shows.
  const first = panel.frames.length > 1 ? Number(ring) : 0;
  return layers.flatMap((layer) => {
    const { kind, total } = layer;
    /** @type {Partial<Record<Layer["kind"], string>>} */
    const names = {
      board: "blocked",
      heat: panel.legend ?? "value",
      mark: layer.name ?? "marked",
      knight: layer.piece,
    };
    const name = names[kind] ?? kind;
    const ordered = ["route", "trail", "arrows"].includes(kind);
    const rows = unpack(layer.squares).map(([x, y], i) => {
      const order = ordered ? i : kind === "graph" ? Math.floor(i / 2) + 1 : undefined;
      const value = layer.values?.[i] ?? layer.texts?.[i] ?? order;
      return total
        ? { layer: name, x, y, value: Number(value) / total, count: value }
        : { layer: name, x, y, value };
    });
    const masked = unpack(layer.masked).map(([x, y]) => ({ layer: name, x, y }));
    return [
      ...(kind === "heat" && ring !== undefined
        ? rows.filter(({ value }) => first <= Number(value) && Number(value) <= ring)
        : rows),
      ...masked,
    ];
  });
}

/** The columns that say what a bin holds, unless each holds one number. @param {Layer} layer @param {number} i @param {number} digits */
function binOf(layer, i, digits) {
  const [from, to] = contentsOf(layer, i).map((end) => (layer.whole ? end : Number(end.toPrecision(digits))));
  return layer.whole && layer.width === 1 ? {} : { from, to };
}

/** @param {PanelData} panel @param {Layer[]} layers @returns {Row[]} */
function chartRows({ xName, yName, digits = 8 }, layers) {
  const [x, y] = [column("x", xName), column("y", yName)];
  /** @param {Layer} layer @returns {Row[]} */
  const rowsOf = (layer) => {
    const { name: series = "", kind, values, low, high, hits, trials, total } = layer;
    if (kind === "paths")
      return pathsOf(layer).flatMap((path, i) =>
        path.map((value, at) => ({ series, path: i + 1, [x]: at, [y]: value })),
      );
    return (layer.texts ?? layer.x ?? (kind === "hline" ? [undefined] : [])).map((at, i) => ({
      series,
      [x]: at,
      [y]: values?.[i],
      low: low?.[i],
      high: high?.[i],
      ...(kind === "histogram" ? binOf(layer, i, digits) : {}),
      hits: hits?.[i],
      trials: trials?.[i] ?? total,
    }));
  };
  return seriesIn(layers).flatMap(rowsOf);
}

/** @param {PanelData} _ @param {Layer[]} layers @returns {Row[]} */
function listRows(_, layers) {
  const { name = "list", texts = [] } = topmost(layers, "items") ?? {};
  return texts.map((value) => ({ layer: name, value }));
}

const ROWS = { diagram: diagramRows, chart: chartRows, echarts: customRows, list: listRows };

/** Every frame of every panel, one row for each square or point. @param {FigureData} figure */
export function csvOf({ slider, panels }) {
  const rows = panels.flatMap((panel, p) =>
    panel.frames.flatMap((_, step) => {
      const layers = layersAt(panel, step);
      const where = {
        panel: panels.length > 1 ? (topmost(layers, "title")?.name ?? p + 1) : undefined,
        [column("step", slider?.name.toLowerCase())]:
          panel.frames.length > 1 ? (slider?.labels ?? slider?.steps)?.[step] : undefined,
      };
      return ROWS[panel.kind](panel, layers).map((row) => /** @type {Row} */ ({ ...where, ...row }));
    }),
  );
  /** @type {Map<string, boolean>} */
  const used = new Map();
  for (const row of rows) for (const name in row) used.set(name, used.get(name) || row[name] !== undefined);
  const columns = rows.length ? [...used.keys()].filter((name) => used.get(name)) : ["x", "y"];
  const header = columns.map((key) => key.slice(key.indexOf(":") + 1));
  const lines = [header, ...rows.map((row) => columns.map((name) => row[name]))];
  const text = lines.map((line) => `${line.map(csvField).join(",")}\r\n`).join("");
  return /[^ -~\t\r\n]/.test(text) ? `\uFEFF${text}` : text; // without the mark, Excel misreads UTF-8
}
