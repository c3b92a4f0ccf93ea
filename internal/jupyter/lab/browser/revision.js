// What an author has written in an open notebook, and how another revision takes its place.

/**
 * @typedef {Record<string, unknown>} Metadata
 * @typedef {{cell_type: string, source: string, metadata: Metadata, id?: string}} Cell
 * @typedef {{cells: Cell[], metadata: Metadata}} Notebook
 */

/**
 * @typedef {object} SharedNotebook the model that a notebook's tabs show
 * @property {Cell[]} cells setting a cell's metadata changes the model
 * @property {Metadata} metadata
 * @property {(index: number, cell: Cell) => void} insertCell
 * @property {(from: number, to: number) => void} moveCell
 * @property {(from: number, to: number) => void} deleteCellRange
 * @property {() => void} clearUndoHistory
 */

// JupyterLab writes these by itself. They follow stamp.go and options.go in package notebook.
// Whatever is not listed counts as an edit, and so is never lost to a reload.
const sessionSections = ["kernelspec", "language_info", "widgets"];
const sessionOptions = [
  "trusted",
  "execution",
  "ExecuteTime",
  "autoscroll",
  "collapsed",
  "scrolled",
  "user_expressions",
  "jp-MarkdownHeadingCollapsed",
];
/** @type {Metadata} */
const defaultOptions = {
  editable: true,
  deletable: true,
  tags: [],
  raw_mimetype: "",
  slideshow: {},
  jupyter: {},
};

/**
 * @param {Metadata} metadata
 * @param {(key: string, value: unknown) => boolean} keep
 */
const only = (metadata, keep) => Object.fromEntries(Object.entries(metadata).filter(([k, v]) => keep(k, v)));

/**
 * Returns JSON in which the order of keys does not show.
 * @param {unknown} value
 */
const canonical = (value) =>
  JSON.stringify(value, (_, v) =>
    v?.constructor === Object ? Object.fromEntries(Object.entries(v).sort(byKey)) : v,
  );

/** @type {(a: [string, unknown], b: [string, unknown]) => number} */
const byKey = ([a], [b]) => (a < b ? -1 : 1);

/**
 * Returns the options of a cell that a person has set.
 * @param {Cell} cell
 */
function chosenOptions({ metadata }) {
  const options = { ...metadata };
  for (const key of ["slideshow", "jupyter"]) {
    if (options[key])
      options[key] = only(/** @type {Metadata} */ (options[key]), (_, v) => v !== "" && v !== false);
  }
  return only(
    options,
    (k, v) => !sessionOptions.includes(k) && canonical(v) !== canonical(defaultOptions[k]),
  );
}

/**
 * Returns a text that changes with every edit, and not when cells run. An empty cell is
 * no edit, as running the last cell adds one.
 * @param {Notebook} notebook
 */
export function writtenIn({ cells, metadata }) {
  return canonical([
    cells
      .filter((cell) => cell.source.trim())
      .map((cell) => [cell.cell_type, cell.source, chosenOptions(cell)]),
    only(metadata, (key) => !sessionSections.includes(key)),
  ]);
}

/**
 * Makes the open notebook read as the revision does. A cell whose source is unchanged is left
 * alone, so it keeps its outputs, goes on running, and holds the scroll position.
 * @param {SharedNotebook} open
 * @param {Notebook} revision
 */
export function revise(open, revision) {
  /** @type {(a: Cell, b: Cell) => boolean} */
  const same = (a, b) => a.cell_type === b.cell_type && a.source === b.source;
  for (const [i, cell] of revision.cells.entries()) {
    const wanted = revision.cells.slice(i);
    const at = open.cells.findIndex((other, n) => n >= i && same(other, cell));
    if (at < 0) {
      open.insertCell(i, { ...cell, id: undefined }); // a kept cell may have that id
      continue;
    }
    if (open.cells.slice(i, at).some((between) => wanted.some((other) => same(other, between))))
      open.moveCell(at, i);
    else if (at > i) open.deleteCellRange(i, at);
    const kept = /** @type {Cell} */ (open.cells[i]);
    if (canonical(chosenOptions(kept)) !== canonical(chosenOptions(cell))) {
      kept.metadata = {
        ...chosenOptions(cell),
        ...only(kept.metadata, (key) => sessionOptions.includes(key)),
      };
    }
  }
  open.deleteCellRange(revision.cells.length, open.cells.length);
  open.metadata = { ...revision.metadata, ...only(open.metadata, (key) => sessionSections.includes(key)) };
  open.clearUndoHistory(); // undoing would bring back half of the old text
}
