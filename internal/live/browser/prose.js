// Markdown and formulas in the output of a cell that runs in the page. Its
// exports are the global knightbookProse.

/** @import { Piece } from "./formulas.js" */
import katex from "katex";
import { Marked } from "marked";
import { html } from "./dom.js";
import { first } from "./formulas.js";

/** Returns the HTML of a formula or an escaped dollar sign. @param {Piece} piece */
function set({ kind, typed, tex = "" }) {
  if (kind === "dollar") return "$";
  try {
    const markup = katex.renderToString(tex, { displayMode: kind === "display", strict: false });
    return kind === "display" ? `<span class="formula scrolls">${markup}</span>` : markup;
  } catch (error) {
    return html("code", { class: "bad-formula", title: String(error) }, typed).outerHTML;
  }
}

const reader = new Marked({
  extensions: [
    {
      name: "formula",
      level: "inline",
      start: (source) => /[$\\]/.exec(source)?.index,
      tokenizer(source) {
        if (!/^[$\\]/.test(source) || this.lexer.state.inRawBlock) return undefined;
        const piece = first(source, true);
        return piece.kind === "words" ? undefined : { type: "formula", raw: piece.typed, piece };
      },
      renderer: ({ piece }) => set(piece),
    },
    // A displayed formula may hold lines that look like lists or headings.
    {
      name: "displayed",
      level: "block",
      tokenizer(source) {
        const piece = first(source, true);
        const spansLines = piece.kind === "display" && piece.typed.includes("\n");
        return spansLines ? { type: "displayed", raw: piece.typed, piece } : undefined;
      },
      renderer: ({ piece }) => `<p>${set(piece)}</p>`,
    },
  ],
});

/** Returns GitHub's Markdown as HTML. @param {string} text */
export function markdown(text) {
  return reader.parse(text, { async: false });
}

/** Typesets the formulas in the text of HTML, sparing what JupyterLab spares. @param {ParentNode} parent */
export function typeset(parent, spared = false) {
  for (const node of [...parent.childNodes]) {
    if (node instanceof Element && !node.matches("script, style, textarea, pre, code, option")) {
      const ignored = spared || node.matches(".tex2jax_ignore, .mathjax_ignore");
      typeset(node, ignored && !node.matches(".mathjax_process"));
    } else if (node instanceof Text && !spared && /[$\\]/.test(node.data)) {
      const holder = html("span");
      for (let rest = node.data; rest; ) {
        const piece = first(rest, false);
        if (piece.kind === "words") holder.append(piece.typed);
        else holder.insertAdjacentHTML("beforeend", set(piece));
        rest = rest.slice(piece.typed.length);
      }
      holder.normalize();
      node.replaceWith(...holder.childNodes);
    }
  }
}
