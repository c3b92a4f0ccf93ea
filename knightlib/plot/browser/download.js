// A figure's data as CSV, and its picture as PNG.

/** @import { FigureData, Layer, PanelData, Theme } from "./types.js" */
import { layersAt, seriesIn, topmost, unpack } from "./data.js";
import { html } from "./dom.js";

/** @typedef {Record<string, unknown>} Row */

/** A spreadsheet would run text that starts like a formula, so that gets an apostrophe. @param {unknown} value */
function csvField(value) {
  if (typeof value === "number") return String(value);
  let text = typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
  if (/^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(text) && !/^-?\d+(\.\d+)?$/.test(text)) text = `'${text}`;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {PanelData} panel @param {Layer[]} layers @returns {Row[]} */
function diagramRows(panel, layers) {
  const ring = topmost(layers, "ring")?.values?.[0] ?? undefined;
  // Under a slider, each ring of a search is listed once. A still picture has all that it shows.
  const first = panel.frames.length > 1 ? Number(ring) : 0;
  return layers.flatMap((layer) => {
    const { kind, total } = layer;
    const name =
      { board: "blocked", heat: panel.legend ?? "value", mark: layer.name ?? "marked" }[kind] ?? kind;
    const rows = unpack(layer.squares).map(([x, y], i) => {
      const order = { route: i, trail: i, arrows: i, graph: Math.floor(i / 2) + 1 }[kind];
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

/** @param {Layer[]} layers @returns {Row[]} */
function chartRows(layers) {
  return seriesIn(layers).flatMap(({ name, kind, x, texts, values, low, high, hits, trials }) =>
    (texts ?? x ?? (kind === "hline" ? [undefined] : [])).map((at, i) => ({
      series: name ?? "",
      x: at,
      y: values?.[i],
      low: low?.[i],
      high: high?.[i],
      hits: hits?.[i],
      trials: trials?.[i],
    })),
  );
}

/** The items of a go-echarts chart's series and datasets. @param {Record<string, unknown>} option @returns {Row[]} */
function customRows(option) {
  /** @param {unknown} part */
  const list = (part) => /** @type {Row[]} */ ([part ?? []].flat());
  const categories = [...list(option.xAxis), ...list(option.yAxis)].find((axis) =>
    Array.isArray(axis.data),
  )?.data;
  return [...list(option.series), ...list(option.dataset)].flatMap((series) =>
    list(series.data ?? series.source).map((item, i) => {
      const values =
        Array.isArray(item) || !item || typeof item !== "object" ? item : (item.value ?? Object.values(item));
      const columns = list(values).map((value, k) => [k ? `value${k + 1}` : "value", value]);
      return { series: series.name, name: item?.name ?? list(categories)[i], ...Object.fromEntries(columns) };
    }),
  );
}

/** Every frame of every panel, one row for each square or point. @param {FigureData} figure */
export function csvOf({ slider, panels }) {
  const rows = panels.flatMap((panel, p) =>
    panel.frames.flatMap((_, step) => {
      const layers = layersAt(panel, step);
      const where = {
        panel: panels.length > 1 ? (topmost(layers, "title")?.name ?? p + 1) : undefined,
        step: panel.frames.length > 1 ? slider?.steps[step] : undefined,
      };
      const own = panel.option
        ? customRows(panel.option)
        : panel.kind === "chart"
          ? chartRows(layers)
          : diagramRows(panel, layers);
      return own.map((row) => /** @type {Row} */ ({ ...where, ...row }));
    }),
  );
  /** @type {Map<string, boolean>} */
  const used = new Map();
  for (const row of rows) for (const name in row) used.set(name, used.get(name) || row[name] !== undefined);
  const columns = rows.length ? [...used.keys()].filter((name) => used.get(name)) : ["x", "y"];
  const header = columns.map((name) => (name === "step" ? slider?.name.toLowerCase() : name));
  const lines = [header, ...rows.map((row) => columns.map((name) => row[name]))];
  const text = lines.map((line) => `${line.map(csvField).join(",")}\r\n`).join("");
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text; // without the mark, Excel misreads UTF-8
}

/** @param {SVGSVGElement} drawing @param {DOMRect} box */
async function imageOf(drawing, { width, height }) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

/** Paints the words of a text node where the page has them. @param {CanvasRenderingContext2D} pen @param {Text} node */
function paintWords(pen, node) {
  const style = getComputedStyle(/** @type {Element} */ (node.parentElement));
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  pen.fillStyle = style.color;
  const range = document.createRange();
  for (const word of node.data.matchAll(/\S+/g)) {
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    const box = range.getBoundingClientRect();
    if (box.width) pen.fillText(word[0], box.left, box.top + box.height / 2);
  }
}

/**
 * Paints the panels as they stand, with a line of text below.
 * @param {HTMLElement} stage @param {string} footer @param {Theme} theme @returns {Promise<Blob | null>}
 */
export async function pictureOf(stage, footer, theme) {
  const [zoom, pad] = [2.5, 14];
  const area = stage.getBoundingClientRect();
  const canvas = html("canvas", {
    width: Math.ceil((area.width + 2 * pad) * zoom),
    height: Math.ceil((area.height + 2 * pad + (footer ? 24 : 0)) * zoom),
  });
  const pen = canvas.getContext("2d");
  if (!pen) return null;
  pen.fillStyle = theme.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(zoom, 0, 0, zoom, (pad - area.left) * zoom, (pad - area.top) * zoom);
  pen.textBaseline = "middle";
  for (const walker = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const node = /** @type {Text} */ (walker.currentNode);
    if (!node.parentElement?.closest("svg, .kf-tip")) paintWords(pen, node);
  }
  Object.assign(pen, {
    font: `600 14px ${getComputedStyle(stage).fontFamily}`,
    fillStyle: theme.ink,
    textAlign: "center",
  });
  pen.fillText(footer, area.left + area.width / 2, area.bottom + 18);
  const drawings = [...stage.querySelectorAll("svg:not(svg svg), canvas")].map(async (drawing) => {
    const box = drawing.getBoundingClientRect();
    const image =
      drawing instanceof SVGSVGElement
        ? await imageOf(drawing, box)
        : /** @type {HTMLCanvasElement} */ (drawing);
    pen.drawImage(image, box.left, box.top, box.width, box.height);
  });
  await Promise.all(drawings);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

/** Offers a file that is named after the caption. @param {Blob} blob @param {string} caption @param {string} extension */
export function save(blob, caption, extension) {
  const words = caption.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["figure"];
  const href = URL.createObjectURL(blob);
  html("a", { href, download: `${words.slice(0, 6).join("-")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
