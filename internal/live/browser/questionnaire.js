// The questions of a page whose code cannot be edited. It loads nothing, and needs no WebAssembly.
// Code that the reader edited elsewhere is not shown, but stays in their stored work and their downloads.

/** @import { Cell } from "./cell.js" */
/** @import { Manifest } from "./types.js" */
import { AnswerView } from "./answer.js";
import { Notebook } from "./notebook.js";
import { place, rootOf } from "./places.js";
import { Work } from "./work.js";

/** @param {Manifest} manifest */
export function showQuestionnaire(manifest) {
  const notebook = new Notebook(manifest, { kept: true });
  const work = new Work(manifest.name, notebook);
  /** @type {Map<Cell, AnswerView>} */
  const views = new Map();
  notebook.onchange = (cell) => {
    const view = views.get(cell);
    if (!notebook.cells.includes(cell)) view?.root.remove();
    else if (view) view.update();
    else if (cell.isAnswer) {
      const root = cell.data ? rootOf(cell) : place(cell, notebook);
      if (root) views.set(cell, new AnswerView(notebook, cell, root));
    }
    work.update();
  };
  for (const cell of notebook.cells) notebook.onchange(cell);
}
