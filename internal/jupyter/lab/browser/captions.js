// Shows the captions that a cell gives in lines such as "//| fig-cap: ...", as a page does.

/** @import { CellWidget, Panel, Renderers } from "./types.js" */
import { html } from "../../../live/browser/dom.js";

/** What can take a caption, by the kind of its label. */
const KINDS = [
  { kind: "fig", word: "Figure", holders: "figure, .jp-RenderedImage, .jp-RenderedSVG", tag: "figcaption" },
  { kind: "tbl", word: "Table", holders: "table:not(figure table)", tag: "caption" },
];

/** For each caption, what it had by itself, and what it has been given. @type {WeakMap<Element, {own: Node[], given: string}>} */
const captions = new WeakMap();

/** @param {Panel} panel @param {CellWidget} cell */
export function followCaptions(panel, cell) {
  const show = () => cell.isDisposed || showCaptions(panel, cell);
  const changed = () => queueMicrotask(show); // by then JupyterLab has drawn the outputs
  cell.model.contentChanged.connect(changed);
  cell.disposed.connect(() => cell.model?.contentChanged.disconnect(changed));
  show();
}

/** @param {Panel} panel @param {CellWidget} cell */
function showCaptions(panel, cell) {
  const options = optionsOf(cell.model.sharedModel.getSource());
  // A download or a handout says which numbers its prose refers to, and how its captions' references read.
  const { numbers, captions: resolved } = panel.content.model.getMetadata("knightbook") ?? {};
  const values = (/** @type {string} */ name) => options.filter((o) => o.name === name).map((o) => o.value);
  for (const { kind, word, holders, tag } of KINDS) {
    const labels = values("label").filter((label) => label.startsWith(`${kind}-`));
    const texts = values(`${kind}-cap`).map((text) =>
      typeof resolved?.[text] === "string" ? resolved[text] : text,
    );
    cell.outputArea.node.querySelectorAll(holders).forEach((holder, i) => {
      const number = numbers?.[labelOf(labels, i)];
      const start = typeof number === "number" ? `${word} ${number}.` : "";
      setCaption(panel.content.rendermime, holder, tag, start, texts[i] ?? "");
    });
  }
}

/** Returns the options at the top of a cell. See Options in package notebook. @param {string} source */
export function optionsOf(source) {
  const options = [];
  for (const line of source.split("\n").map((text) => text.trim())) {
    const [, name, value] = /^(?:\/\/|#) ?\| *([a-z][a-z-]*):(.*)$/.exec(line) ?? [];
    if (name) options.push({ name, value: unquote(value.trim()) });
    else if (!/^((%%|%main)( .*)?)?$/.test(line)) break;
  }
  return options;
}

/** @param {string} value */
function unquote(value) {
  if (/^".*"$/.test(value)) return value.slice(1, -1).replace(/\\(["\\])/g, "$1");
  return /^'.*'$/.test(value) ? value.slice(1, -1).replaceAll("''", "'") : value;
}

/** Further figures take the last label and a number. @param {string[]} labels @param {number} i */
function labelOf(labels, i) {
  return labels[i] ?? `${labels.at(-1)}-${i - labels.length + 2}`;
}

/**
 * A text replaces a figure's own caption. A table's stays, as it may say that rows are left out.
 * @param {Renderers} renderers @param {Element} holder @param {string} tag @param {string} start @param {string} text in Markdown
 */
async function setCaption(renderers, holder, tag, start, text) {
  const caption = holder.querySelector(`:scope > ${tag}`) ?? document.createElement(tag);
  const state = captions.get(caption) ?? { own: [...caption.childNodes], given: "" };
  const given = start + text;
  if (given === state.given) return;
  captions.set(caption, Object.assign(state, { given }));
  if (!caption.parentNode) holder.insertBefore(caption, tag === "caption" ? holder.firstChild : null);

  const renderer = renderers.createRenderer("text/markdown");
  await renderer.renderModel(renderers.createModel({ data: { "text/markdown": text }, trusted: false }));
  const words = html(
    "span",
    { class: "lab-caption" },
    ...(renderer.node.querySelector("p") ?? renderer.node).childNodes,
  );
  renderer.dispose();
  if (state.given !== given) return;
  caption.replaceChildren(
    html("strong", {}, start),
    " ",
    words,
    " ",
    ...(text && tag !== "caption" ? [] : state.own),
  );
  if (/[$\\]/.test(text)) renderers.latexTypesetter?.typeset(words);
}
