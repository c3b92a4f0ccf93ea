// A cell in the page: its buttons, its editor, the controls of its inputs, and its outputs.

/** @import { Cell } from "./cell.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Page } from "./page.js" */
/** @import { Result } from "./types.js" */
import { answerRange } from "./code.js";
import { Controls } from "./controls.js";
import { button, html, messageOf, offer, say } from "./dom.js";
import { Outputs } from "./outputs.js";
import { codeOf } from "./places.js";
import { failed, inputsOf, PROGRESS } from "./record.js";

/** After so many milliseconds without a key, the text is built in case the reader runs it. */
const TYPING_PAUSE = 600;

export class View {
  root;
  #page;
  #cell;
  #outputs;
  #publishedInputs;
  /** The result that the controls were made from; null before the first. @type {Result | undefined | null} */
  #described = null;
  #controls = new Controls((label, value) => this.#choose(label, value));
  /** The published code, or for the reader's own cell an empty block. Null if the cell cannot be edited. */
  #code;
  /** @type {Editor | undefined} */
  #editor;
  /** Stands in for the editor until that has come. */
  #plain = html("pre", { class: "live-plain" });
  #typing = 0;

  #run = button("Run", () => this.#page.kernel.run(this.#cell));
  #edit = button("Edit", () => this.edit());
  /** For a phone, which has no key for it. */
  #undo = button("Undo", () => this.#editor?.undo());
  #help = button("Help", () => this.#editor?.toggleHelp());
  #stop = button("Stop", () => this.#cell.stopper?.abort());
  #reset = button("Reset", () => this.#restore());
  #recall = button("Undo reset", () => this.#bringBack());
  /** It asks in the page, as a frame may not show a dialog. */
  #confirm = button("Yes, delete its code", () => this.#delete());
  #resetValues = button("Reset values", () => this.#setValues(new Map()));
  #badge = html("span", { class: "live-badge" });
  #pending = html("a", { class: "live-pending", href: "#your-work" }, "Yet to download");
  #status = html("span", { class: "live-status", role: "status" });
  #notice = html("p", { class: "live-notice", role: "status" });
  #bar = html("div", { class: "live-bar" });
  /** It lies in the margin below the inputs, so that nothing moves when it fills. */
  #foot = html("div", { class: "live-bar" });
  #panel = html(
    "div",
    { class: "live-inputs", role: "group", "aria-label": "Inputs" },
    this.#controls.root,
    this.#resetValues,
    this.#foot,
  );

  /** @param {Page} page @param {Cell} cell @param {HTMLElement} root */
  constructor(page, cell, root) {
    this.#page = page;
    this.#cell = cell;
    this.root = root;
    root.classList.add("live");
    const published = /** @type {HTMLElement} */ (
      root.querySelector(".outputs") ?? root.appendChild(html("div", { class: "outputs" }))
    );
    this.#outputs = new Outputs(published);
    const stated = cell.data?.built ? [...published.querySelectorAll(":scope > [data-input]")] : [];
    this.#publishedInputs = stated.map((p) => JSON.parse(p.getAttribute("data-input") ?? ""));
    for (const p of stated) p.remove();
    published.before(this.#panel, this.#notice);
    new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) page.kernel.prepare(cell).catch(() => {}); // a run will say why
    }).observe(this.#panel);

    this.#code = page.editing ? codeOf(root) : null;
    if (this.#code) this.#addButtons(this.#code);
    if (cell.edited || !cell.data) this.#open();
    this.update();
  }

  /** @param {Element} code */
  #addButtons(code) {
    const cell = this.#cell;
    this.#run.classList.add("live-run");
    this.#run.title = "Shift-Enter in the editor";
    this.#help.title = "About the name at the cursor: F1 in the editor";
    const add = button("Add a cell", () => this.#page.add(cell));
    const rest = html(
      "span",
      { class: "live-rest" },
      html("span", { class: "live-number" }, `cell ${cell.number}`),
      add,
    );
    if (!cell.data) this.#reset.textContent = "Delete";
    this.#confirm.hidden = true;
    this.#undo.classList.add("live-undo");
    this.#bar.append(
      this.#run,
      this.#edit,
      this.#undo,
      this.#help,
      this.#reset,
      this.#confirm,
      this.#recall,
      this.#badge,
      this.#pending,
      rest,
    );
    this.#bar.setAttribute("role", "group");
    this.#bar.setAttribute("aria-label", `Cell ${cell.number}`);
    code.after(this.#bar);
  }

  /** Opens the editor, and puts the keyboard in it. */
  async edit() {
    (await this.#open())?.focus();
  }

  async #open() {
    const cell = this.#cell;
    try {
      await this.#page.kit.script("editor");
    } catch (error) {
      cell.notice = messageOf(error);
    }
    if (!this.#editor && this.#code && globalThis.knightbookEditor) {
      const selection = cell.data?.exercise ? answerRange(cell.source) : [cell.source.length];
      this.#editor = new knightbookEditor.Editor(cell.source, selection, `Go code of cell ${cell.number}`, {
        changed: (text) => this.#typed(text),
        focused: () => {
          this.#page.assistant.prepare(cell);
          this.#page.kernel.warmUp(cell);
        },
        ask: this.#page.assistant.at(cell),
        run: () => this.#page.kernel.run(cell),
        leave: () => this.#run.focus(),
      });
      this.#code.after(this.#editor.root);
    }
    this.update();
    return this.#editor;
  }

  /** @param {string} text */
  #typed(text) {
    const { notebook, kernel } = this.#page;
    this.#cell.type(text);
    this.#confirm.hidden = true;
    notebook.changed(this.#cell);
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => {
      if (this.#cell.stopper) return; // a run ends with a review
      notebook.review();
      if (this.#cell.old) kernel.guess(this.#cell);
    }, TYPING_PAUSE);
  }

  #restore() {
    const { notebook } = this.#page;
    if (this.#cell.data) {
      notebook.reset(this.#cell);
      notebook.review();
    } else if (/^(%%)?\s*$/.test(this.#cell.source) && this.#cell.others.length === 0) this.#delete();
    else this.#confirm.hidden = !this.#confirm.hidden;
  }

  #delete() {
    this.#page.focusAbove(this.#cell);
    this.#page.notebook.remove(this.#cell);
    this.#page.notebook.review();
  }

  #bringBack() {
    this.#page.notebook.recall(this.#cell);
    this.#page.notebook.review();
  }

  /** @param {string} label @param {number | undefined} value */
  #choose(label, value) {
    const values = new Map(this.#cell.values);
    if (value === undefined) values.delete(label);
    else values.set(label, value);
    this.#setValues(values);
  }

  /** @param {Map<string, number>} values */
  #setValues(values) {
    this.#page.notebook.setValues(this.#cell, values);
    this.#page.kernel.adjust(this.#cell);
  }

  focus() {
    this.#run.focus({ preventScroll: true });
  }

  /** Whether the reader sees an output, or an edit, that running the cell would bring up to date. */
  get needsRun() {
    const cell = this.#cell;
    const unrun = cell.source !== (cell.result ?? cell.data)?.source;
    return cell.old && (unrun || this.#outputs.current.childElementCount > 0);
  }

  /** Brings the page in line with the cell. */
  update() {
    const cell = this.#cell;
    const { result, partial, adjusting } = cell;
    const streaming = partial && !adjusting;
    this.#outputs.show(streaming ? partial : result?.outputs, {
      steady: Boolean(streaming || (adjusting && result)),
      trusted: streaming || !result?.loaded,
      removed: cell.data?.removed ?? [],
    });
    this.#updateInputs();
    if (this.#code) this.#updateCode(this.#code);

    const busy = cell.activity !== "";
    // Stop and the status stand where the reader acted.
    const bar = this.#code && !(adjusting && this.#controls.size > 0) ? this.#bar : this.#foot;
    if (this.#status.parentNode !== bar) {
      if (bar === this.#bar) this.#badge.after(this.#stop, this.#status);
      else bar.append(this.#stop, this.#status);
    }
    offer(
      this.#stop,
      busy && (!adjusting || Boolean(partial)),
      bar === this.#bar ? this.#run : this.#controls.first,
    );
    say(this.#status, this.#statusText());
    say(this.#notice, cell.notice || this.#page.notebook.remarkOn(cell));
    this.root.dataset.state = busy ? "running" : this.needsRun ? "old" : result ? "ran" : "published";
    this.root.classList.toggle("live-old", !streaming && (busy || cell.old));
  }

  #statusText() {
    const { activity, adjusting, partial, outdated } = this.#cell;
    const { loading } = this.#page;
    if (loading && (activity || this.#editor?.focused)) return loading;
    if (!activity)
      return !this.needsRun ? "" : outdated || !this.#cell.edited ? "Out of date" : "Edited, not run";
    if (!adjusting) return `${activity}…`;
    const bar = partial?.findLast((o) => o.output_type === "display_data" && PROGRESS in o.data);
    return bar && "data" in bar ? String(bar.data["text/plain"]) : partial ? `${activity}…` : "";
  }

  #updateInputs() {
    const { result, values } = this.#cell;
    if (result !== this.#described) {
      if (this.#described === null || !result) this.#controls.describe(this.#publishedInputs, "{}", true);
      if (result && !result.loaded)
        this.#controls.describe(inputsOf(result.outputs), result.values, !failed(result.outputs));
      if (result && this.#described !== null && !this.#cell.adjusting)
        this.#page.announce(this.#cell.number, result);
      this.#described = result;
    }
    this.#controls.show(values);
    this.#panel.hidden = this.#controls.size === 0;
    if (values.size === 0 && document.activeElement === this.#resetValues)
      this.#controls.first?.focus({ preventScroll: true });
    this.#resetValues.disabled = values.size === 0;
  }

  /** @param {Element} code */
  #updateCode(code) {
    const cell = this.#cell;
    const plain = !this.#editor && cell.edited;
    code.toggleAttribute("hidden", plain || Boolean(this.#editor));
    if (plain) {
      say(this.#plain, cell.source);
      code.after(this.#plain);
    } else this.#plain.remove();
    this.#editor?.show(cell.source, cell.marks);
    if (!this.#editor && (cell.marks.length > 0 || cell.edited) && !cell.notice) this.#open();

    offer(this.#reset, !cell.data || cell.edited || Boolean(cell.result), this.#run);
    say(this.#recall, cell.edited ? "Previous edit" : "Undo reset");
    offer(this.#recall, cell.others.length > 0, this.#run);
    this.#pending.hidden = !(cell.data?.exercise && cell.notDownloaded);
    this.#undo.hidden = this.#help.hidden = !this.#editor;
    this.#badge.hidden = !cell.data?.exercise;
    this.#badge.classList.toggle("live-solved", cell.solved);
    say(this.#badge, cell.data?.deferred ? "Checked after you hand it in" : cell.solved ? "Done" : "To do");
  }
}
