// The script of a page whose cells can run, or whose questions can be answered.

import { html } from "./dom.js";
import { Page } from "./page.js";
import { showQuestionnaire } from "./questionnaire.js";

const holder = document.getElementById("knightbook-live");
/** @type {import("./types.js").Manifest} */
const manifest = JSON.parse(holder?.textContent ?? "");
holder?.remove();

const cells = manifest.cells.filter((cell) => manifest.editing || cell.built);
const canRun = "WebAssembly" in globalThis && "DecompressionStream" in globalThis;
if (cells.length > 0 && canRun) new Page({ ...manifest, cells });
else if (cells.length > 0) {
  const note =
    "The cells of this page cannot run here: that needs a newer browser, with WebAssembly switched on.";
  document.querySelector("main .cells")?.prepend(html("p", { class: "note" }, note));
}
if (!(manifest.editing && canRun) && manifest.cells.some((cell) => cell.question))
  showQuestionnaire(manifest);
