// A download of release 0.2.0 does not say which cells the reader changed, or which
// checks passed. These functions tell what can be known of both.

/** @import { FileCell, Output } from "./types.js" */
import { failed, streamText } from "./record.js";

/**
 * Returns the cells that the reader certainly did not change.
 * @param {string} text the file's @param {FileCell[]} cells its code cells @param {(cell: FileCell) => string} sourceOf
 */
export async function untouchedIn(text, cells, sourceOf) {
  /** @type {Set<FileCell>} */
  const untouched = new Set();
  if (cells.some((cell) => cell.metadata?.knightbook?.original)) return untouched;
  // Jupyter sorts the keys of an output, and the page did not. So no other program has saved such a file.
  const asDownloaded = /^ {4}\{\n {5}"output_type": /m.test(text);
  for (const cell of cells) {
    // The page kept the author's count and outputs only under the author's text.
    const authors = asDownloaded && cell.execution_count && cell.metadata?.knightbook?.digest === undefined;
    if (authors || (await hasOwnKey(cell.id, sourceOf(cell)))) untouched.add(cell);
  }
  return untouched;
}

/**
 * Reports whether an id is the key that describeCells in page.go gives to a cell with that text and no id.
 * @param {string | undefined} id @param {string} source
 */
async function hasOwnKey(id, source) {
  if (!isSecureContext) return false; // which has no digests
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`0${source}`));
  return id === new DataView(digest).getUint32(0).toString(16).padStart(8, "0");
}

/** Reports whether outputs are those of a check that passed. That counts only if the code holds the published check. @param {Output[]} outputs */
export function passedIn(outputs) {
  const text = streamText(outputs, "stdout");
  return !failed(outputs) && /Correct\.$/m.test(text) && !text.includes("Not yet: ");
}
