// The script of a page whose cells can run.

import { Page } from "./page.js";
import { refill } from "./spare.js";

const manifest = document.getElementById("knightbook-live");
if (manifest && "WebAssembly" in globalThis && "DecompressionStream" in globalThis) {
  const page = new Page(JSON.parse(manifest.textContent ?? ""));
  manifest.remove();
  // The page does not wait for the spares, as there seldom are any to put back.
  if (page.editing) refill().then((any) => any && location.reload());
} else {
  const note = document.createElement("p");
  note.className = "note";
  note.textContent =
    "The cells of this page cannot run here: that needs a newer browser, with WebAssembly switched on.";
  document.querySelector("main .cells")?.prepend(note);
}
