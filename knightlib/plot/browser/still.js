// Draws one step of a figure as an SVG document, with the views of the live
// figure but with no browser. Package still runs it, as drawing.min.js.

/** @import { ECharts, FigureData, Scene } from "./types.js" */
/** @import { Block } from "./still-layout.js" */
import { listOf, optionAt } from "./custom.js";
import { layersAt, parseFigure, stepLabel, topmost } from "./data.js";
import { drawWith, FONT, html, svg } from "./dom.js";
import { dealKeys } from "./key.js";
import { arrange, GAP } from "./layout.js";
import { column, drawingBlock, keyBlock, nameOf, paragraph, row, space } from "./still-layout.js";
import { offscreen, Sketch, sketchOf } from "./still-surface.js";
import { LIGHT } from "./theme.js";
import { VIEWS } from "./views.js";

const WIDTH = 660;
const MARGIN = 10;

/** @param {(text: string, font: string) => number} measure */
export function start(measure) {
  drawWith({ create: (_, tag) => new Sketch(tag), measure });
}

/** @param {ECharts} echarts @param {(text: string, font: string) => number} measure */
export function provide(echarts, measure) {
  echarts.setPlatformAPI({ measureText: (text, font = "") => ({ width: measure(text, font) }) });
  globalThis.knightbookECharts = offscreen(echarts);
}

export { parseFigure };

/** @param {Sketch} part of a view's picture @param {number} width @param {number} index of the panel @returns {Block} */
function partBlock(part, width, index) {
  if (part.chart) return drawingBlock(sketchOf(part.chart, `panel${index}`));
  if (part.tag === "svg") return drawingBlock(part);
  const text = paragraph(part.textContent, width, { fill: LIGHT.muted });
  if (part.attributes.class !== "kf-y-name") return text;
  // Charts side by side stay level, if only one has a name.
  return { ...text, width, height: text.height || (part.style.minHeight ? paragraph("y", width).height : 0) };
}

/** What a panel shows, in sentences. @param {Scene} scene @param {string} title @param {Sketch[]} key @param {string} note */
function describe({ panel, layers }, title, key, note) {
  const own = optionAt(panel, layers);
  const [y, x] = [panel.yName ?? listOf(own.yAxis)[0]?.name, panel.xName ?? listOf(own.xAxis)[0]?.name];
  const names = [...key.map(nameOf), ...listOf(own.series).map((series) => series.name)].filter(Boolean);
  const sentences = [
    title || listOf(own.title)[0]?.text,
    (x || y) && `It plots ${y || "values"}${x ? ` against ${x}` : ""}`,
    names.length && `Key: ${names.join(", ")}`,
    note,
  ];
  return sentences.flatMap((words) => (words ? String(words).replace(/([^.?!])$/, "$1.") : [])).join(" ");
}

/** @param {Scene} scene @param {number} index */
function drawPanel(scene, index) {
  const { panel, layers, width } = scene;
  const host = html("div");
  const view = VIEWS[panel.kind](host);
  try {
    const key = /** @type {Sketch[]} */ (/** @type {unknown} */ (view.draw(scene)));
    const parts = /** @type {Sketch[]} */ (/** @type {unknown} */ (host.children));
    const [title, note] = [topmost(layers, "title")?.name ?? "", topmost(layers, "note")?.name ?? ""];
    return {
      title: paragraph(title, width, { size: 14, bold: true }),
      picture: column([...parts.map((part) => partBlock(part, width, index)), paragraph(note, width)]),
      key,
      width,
      words: describe(scene, title, key, note),
    };
  } finally {
    view.dispose?.();
  }
}

/** @param {ReturnType<typeof drawPanel>[]} panels @param {FigureData} figure @param {number} across */
function rowBlock(panels, figure, across) {
  const titles = Math.max(...panels.map(({ title }) => title.height));
  const blocks = panels.map(({ title, picture, key, width }) => {
    const parts = [space(titles - title.height), title, picture, keyBlock(key, width)];
    return column(parts, 0, figure.panels.length > 1 ? width : 0);
  });
  // A short last row keeps to the columns above it.
  const missing = Array.from({ length: across - panels.length }, () => space(0, panels[0].width));
  return row([...blocks, ...missing], GAP);
}

/**
 * Returns the picture of a step, and words that say what is in it.
 * @param {FigureData} figure @param {number} step
 */
export function draw(figure, step) {
  const rows = arrange(figure, WIDTH).map((places) =>
    places.map(({ index, width }) => {
      const panel = figure.panels[index];
      return drawPanel({ figure, panel, step, layers: layersAt(panel, step), theme: LIGHT, width }, index);
    }),
  );
  const label = figure.slider ? stepLabel(figure.slider, step) : "";
  const drawn = rows.flat();
  const { own, common } = dealKeys(
    figure,
    drawn.map(({ key }) => key),
  );
  for (const [index, key] of own.entries()) drawn[index].key = key;
  const blocks = rows.map((panels) => rowBlock(panels, figure, rows[0].length));
  const whole = column([
    column(blocks, GAP),
    keyBlock(common, WIDTH),
    space(label ? 6 : 0),
    paragraph(label, WIDTH, { size: 15, bold: true }),
  ]);

  const contents = new Set(drawn.map((panel) => panel.words));
  const sentences = [figure.description, ...contents, label && `Shown at ${label}.`];
  const description = sentences.join(" ").replace(/\s+/g, " ").trim();
  const [width, height] = [whole.width, whole.height].map((side) => Math.ceil(side) + 2 * MARGIN);
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  const picture = svg(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", ...size, role: "img", "font-family": FONT },
    svg("title", {}, description),
    svg("rect", { width, height, fill: LIGHT.paper }),
    svg("g", { transform: `translate(${MARGIN} ${MARGIN})` }, whole.node),
  );
  return { svg: /** @type {Sketch} */ (/** @type {unknown} */ (picture)).outerHTML, description };
}
