// A download of release 0.2.0 does not say which cells the reader changed, or which
// checks passed. These functions tell what can be known of both.

/** @import { Output } from "./types.js" */
import { failed, streamText } from "./record.js";

/**
 * Reports whether the reader certainly did not change a text: its id is the
 * key that describeCells in page.go gives to a cell with that text and no id.
 * @param {string | undefined} id @param {string} source
 */
export async function hasOwnKey(id, source) {
  if (!isSecureContext) return false; // which has no digests
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`0${source}`));
  return id === new DataView(digest).getUint32(0).toString(16).padStart(8, "0");
}

/** Reports whether outputs are those of a check that passed. That counts only if the code holds the published check. @param {Output[]} outputs */
export function passedIn(outputs) {
  const text = streamText(outputs, "stdout");
  return !failed(outputs) && /Correct\.$/m.test(text) && !text.includes("Not yet: ");
}
