// Where in the page a cell stands.

/** @import { Cell } from "./cell.js" */
/** @import { Notebook } from "./notebook.js" */
import { html } from "./dom.js";

/** Returns the element of a cell, if the page shows it. @param {Cell} cell @returns {HTMLElement | null} */
export const rootOf = (cell) => document.querySelector(`main .cell[data-cell="${cell.number}"]`);

/** Returns the element that shows a cell's code, if one does. @param {Element | null} root the cell's */
export function codeOf(root) {
  return root?.querySelector(":scope > .code, :scope > .fold > .code") ?? null;
}

/** Reports whether the page has a place to edit a published cell. @param {Cell} cell */
export const isEditable = (cell) => Boolean(cell.isAnswer ? rootOf(cell) : codeOf(rootOf(cell)));

/** Makes the element of a cell of the reader's own. @param {Cell} cell @param {Notebook} notebook */
export function place(cell, notebook) {
  const root = html(
    "div",
    { class: "cell live-own", "data-cell": cell.number },
    html("div", { class: cell.isAnswer ? "answer-place" : "code" }),
  );
  const above = notebook.before(cell).map(rootOf).findLast(Boolean);
  if (above) above.after(root);
  else document.querySelector("main .cells")?.prepend(root);
  return root;
}
