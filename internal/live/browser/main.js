// The script of a page whose cells can run.

import { Page } from "./page.js";

const manifest = document.getElementById("knightbook-live");
if (manifest && "WebAssembly" in globalThis && "DecompressionStream" in globalThis) {
  new Page(JSON.parse(manifest.textContent ?? ""));
  manifest.remove();
} else {
  const note = document.createElement("p");
  note.className = "note";
  note.textContent =
    "The cells of this page cannot run here: that needs a newer browser, with WebAssembly switched on.";
  document.querySelector("main .cells")?.prepend(note);
}
