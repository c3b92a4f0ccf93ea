// How JupyterLab shows figures, and the outputs that state an input.

/** @import { Renderer, Renderers } from "./types.js" */
import { html } from "../../../live/browser/dom.js";
import { INPUT } from "../../../live/browser/record.js";

const HTML = "text/html";
const TEXT = "text/plain";

/** @param {Renderers} renderers */
export function addRenderers(renderers) {
  const [markup, text] = [renderers.getFactory(HTML), renderers.getFactory(TEXT)];
  renderers.addFactory(
    { ...markup, createRenderer: (options) => withFigures(markup.createRenderer(options)) },
    renderers.getRank(HTML),
  );
  // An input keeps its text, which lab.css hides where the cell has a control.
  renderers.addFactory(
    {
      safe: true,
      mimeTypes: [INPUT],
      createRenderer: (options) => {
        const renderer = text.createRenderer({ ...options, mimeType: TEXT });
        renderer.node.classList.add("lab-input");
        return renderer;
      },
    },
    0,
  );
}

/** @param {Renderer} renderer JupyterLab's own, for HTML */
function withFigures(renderer) {
  const render = renderer.renderModel.bind(renderer);
  let shown = "";
  renderer.renderModel = async (model) => {
    const markup = String(model.data[HTML]);
    // The kernel sends a figure again with its still picture, which stands before the caption.
    // Drawing it anew would take the slider from the reader.
    const figure = markup.startsWith("<knight-figure")
      ? model.trusted + markup.slice(markup.indexOf("<figcaption"))
      : "";
    if (figure && figure === shown) return;
    shown = figure;
    await render(model);
    if (figure && !model.trusted && shown === figure) revive(renderer.node, markup);
  };
  return renderer;
}

/**
 * Draws a figure that JupyterLab has sanitised, as it does in a notebook of which not every cell
 * was run. All of its markup stays as it was sanitised. Our own code draws any data safely, but
 * ECharts can be told to make elements with handlers, so a chart keeps its still picture.
 * @param {HTMLElement} node @param {string} markup
 */
function revive(node, markup) {
  const inert = new DOMParser().parseFromString(markup, HTML);
  const data = inert.querySelector('knight-figure script[type="application/json"]')?.textContent;
  if (!data || !isDrawnByUs(data)) return;
  node.querySelector(".kf-texts")?.remove(); // it has lost the attributes that hide it and place its texts
  const figure = document.createElement("knight-figure");
  figure.append(...node.childNodes, html("script", { type: "application/json" }, data));
  node.append(figure);
}

/** @param {string} data a figure's JSON */
function isDrawnByUs(data) {
  try {
    return JSON.parse(data).panels.every((/** @type {{kind: string}} */ panel) =>
      ["diagram", "list"].includes(panel.kind),
    );
  } catch {
    return false; // it is damaged
  }
}
