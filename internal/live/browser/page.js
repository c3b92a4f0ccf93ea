// Joins the notebook, the kernel and the cells' views, and shows what concerns the whole page.

/** @import { Cell } from "./cell.js" */
/** @import { Manifest, Result } from "./types.js" */
import { AnswerView } from "./answer.js";
import { Assistant } from "./assistant.js";
import { Compiler } from "./compiler.js";
import { button, html, offer, say } from "./dom.js";
import { Kernel } from "./kernel.js";
import { Kit } from "./kit.js";
import { Notebook, UNSAVED } from "./notebook.js";
import { place, rootOf } from "./places.js";
import { View } from "./view.js";
import { Work } from "./work.js";

export class Page {
  /** How far the compiler has loaded, or "" if it is not loading. */
  loading = "";
  /** @type {Map<Cell, View | AnswerView>} */
  #views = new Map();
  /** The cell that "Run them" has come to. @type {Cell | undefined} */
  #refreshing;
  #work;
  #message = html("span", { role: "status" });
  #spoken = html("p", { class: "live-spoken", role: "status" });
  #refresh = button("Run them", () => this.#runOld());
  #halt = button("Stop", () => this.#refreshing?.stopper?.abort());
  #banner = html(
    "aside",
    { class: "live-banner", "aria-label": "Your cells", hidden: "" },
    this.#message,
    this.#refresh,
    this.#halt,
  );

  /** @param {Manifest} manifest */
  constructor(manifest) {
    this.editing = manifest.editing;
    this.kit = new Kit(manifest.name);
    const compiler = new Compiler(this.kit, manifest.files?.digest ?? "");
    this.notebook = new Notebook(manifest, { compiler, kept: this.editing });
    this.kernel = new Kernel(manifest, this.notebook, compiler);
    this.assistant = new Assistant(this.kit, this.notebook);
    this.#work = this.editing ? new Work(manifest.name, this.notebook) : undefined;
    if (this.editing) document.body.append(this.#banner);
    this.#banner.before(this.#spoken);

    this.notebook.onchange = (cell) => this.#update(cell);
    this.kit.onprogress = (loaded, total) => {
      const [some, all] = [loaded, total].map((bytes) => Math.round(bytes / 1e6));
      this.loading = all > 0 ? `Loading the Go compiler: ${some} of ${all} MB` : "";
      for (const view of this.#views.values()) view.update();
    };
    for (const cell of this.notebook.cells) this.#update(cell);
    this.#tellOfObstacle();
    if (this.editing) this.notebook.review();
    this.#followAddress();
  }

  async #tellOfObstacle() {
    const obstacle = await this.kernel.obstacle;
    if (obstacle)
      document.querySelector("main .cells")?.prepend(html("p", { class: "live-notice" }, obstacle));
  }

  /** Runs the cells that the address gives values for. */
  async #followAddress() {
    for (const cell of this.#views.keys()) if (cell.values.size > 0) await this.kernel.adjust(cell);
  }

  /** Tells a screen reader how a run ended. @param {number} number the cell's @param {Result} result */
  announce(number, { outputs }) {
    const last = outputs.at(-1);
    let text = "No output.";
    if (last?.output_type === "error") text = last.traceback[0];
    else if (last) text = String(last.output_type === "stream" ? last.text : (last.data["text/plain"] ?? ""));
    this.#spoken.textContent = `Cell ${number}: ${text.slice(0, 300)}`;
  }

  /** Adds a cell of the reader's own, and opens it. @param {Cell} after */
  add(after) {
    const view = this.#views.get(this.notebook.add(after, "%%\n"));
    if (view instanceof View) view.edit();
  }

  /** @param {Cell} cell */
  focusAbove(cell) {
    const views = this.notebook.before(cell).map((above) => this.#views.get(above));
    views.findLast(Boolean)?.focus();
  }

  /** @param {Cell} cell */
  #update(cell) {
    const view = this.#views.get(cell);
    if (!this.notebook.cells.includes(cell)) {
      view?.root.remove();
      this.#views.delete(cell);
    } else if (view) view.update();
    else {
      const root = cell.data ? rootOf(cell) : place(cell, this.notebook);
      if (root && cell.isAnswer) this.#views.set(cell, new AnswerView(this.notebook, cell, root));
      else if (root) this.#views.set(cell, new View(this, cell, root));
    }
    this.#updateBanner();
    this.#work?.update();
  }

  get #old() {
    return this.notebook.cells.filter((cell) => this.#views.get(cell)?.needsRun && !cell.stopper);
  }

  #updateBanner() {
    const old = this.#old;
    // A lone edit has its own Run button at hand.
    const offered = !this.#refreshing && (old.length > 1 || old.some((cell) => cell.outdated));
    const texts = this.notebook.unsaved ? [UNSAVED] : [];
    if (offered)
      texts.push(old.length > 1 ? `${old.length} cells are out of date.` : "1 cell is out of date.");
    if (this.#refreshing) texts.push(`Running cell ${this.#refreshing.number}…`);
    say(this.#refresh, old.length > 1 ? "Run them" : "Run it");
    this.#halt.hidden = !this.#refreshing;
    offer(this.#refresh, offered, this.#halt);
    this.#banner.hidden = texts.length === 0;
    say(this.#message, texts.join(" "));
  }

  /** Runs, from the top, each cell that is out of date when its turn comes. */
  async #runOld() {
    for (const cell of [...this.notebook.cells]) {
      if (!this.#old.includes(cell)) continue;
      this.#refreshing = cell;
      if (!(await this.kernel.run(cell)) || cell.notice) break;
    }
    this.#refreshing = undefined;
    this.#updateBanner();
  }
}
