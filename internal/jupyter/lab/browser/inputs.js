// The controls of a cell's inputs. They stand above its outputs, and stay when those are replaced.
// At rest they show the values that the outputs were made with.

/** @import { Input } from "../../../live/browser/types.js" */
/** @import { CellWidget, Jupyter, Panel } from "./types.js" */
import { Controls } from "../../../live/browser/controls.js";
import { button, html } from "../../../live/browser/dom.js";
import { INPUT } from "../../../live/browser/record.js";
import { Steps } from "../../../live/browser/steps.js";
import { runWith } from "./move.js";

/** The kernel's answer to a move in a cell that it has not run. */
const NOT_RUN = "NotRun";

export class Inputs {
  #panel;
  #cell;
  #jupyter;
  #controls = new Controls((label, value) => this.#choose(label, value));
  #steps = new Steps();
  #reset = button("Reset values", () => this.#move(new Map()));
  #runAbove = button("Run the cells up to here", () => this.#catchUp());
  #notice = html("p", { class: "lab-notice", role: "status" });
  #root = html(
    "div",
    { class: "lab-inputs" },
    html(
      "div",
      { class: "live-inputs", role: "group", "aria-label": "Inputs" },
      this.#controls.root,
      this.#reset,
    ),
    this.#notice,
  );

  /** What the controls show. @type {Map<string, number>} */
  #values = new Map();
  /** The values of the move that made the outputs, if one did. @type {Map<string, number> | undefined} */
  #given;
  /** The values of the latest move, until its run has ended. @type {Map<string, number> | undefined} */
  #wanted;
  /** Those of a move that the kernel refused. @type {Map<string, number>} */
  #refused = new Map();
  #moving = false;
  #replacing = false;
  /** Counts the runs that the reader has started in another way. */
  #otherRuns = 0;

  /** @param {Panel} panel @param {CellWidget} cell @param {Jupyter} jupyter */
  constructor(panel, cell, jupyter) {
    this.#panel = panel;
    this.#cell = cell;
    this.#jupyter = jupyter;
    // JupyterLab would take these keys for its own commands, such as 1 to make a heading of the cell.
    this.#root.addEventListener("keydown", (event) => {
      const runs = event.key === "Enter" && event.shiftKey;
      if (!runs && event.key !== "Escape" && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    });
    const { model } = cell;
    const changed = () => queueMicrotask(() => this.#update());
    /** @param {unknown} _ @param {{name: string, newValue: unknown}} change */
    const stateChanged = (_, { name, newValue }) => {
      if (name === "executionState" && newValue === "running" && !this.#replacing) this.#startAfresh();
      changed();
    };
    model.contentChanged.connect(changed);
    model.stateChanged.connect(stateChanged);
    cell.disposed.connect(() => {
      model.contentChanged.disconnect(changed);
      model.stateChanged.disconnect(stateChanged);
    });
    this.#update();
  }

  /** Shift-Enter and Run All use the values in the code. */
  #startAfresh() {
    this.#otherRuns++;
    [this.#given, this.#wanted, this.#steps] = [undefined, undefined, new Steps()];
    this.#notice.replaceChildren();
  }

  #update() {
    if (this.#cell.isDisposed) return;
    const { model, node } = this.#cell;
    const outputs = Array.from({ length: model.outputs.length }, (_, i) => model.outputs.get(i));
    const inputs = outputs.map((output) => output.data[INPUT]).filter(isInput);
    if (inputs.length === 0 && this.#controls.size === 0) return;

    const whole = model.executionState !== "running" && !outputs.some((output) => output.type === "error");
    const given = this.#given ?? new Map(inputs.filter((i) => i.chosen).map((i) => [i.label, i.value]));
    this.#controls.describe(inputs, JSON.stringify(Object.fromEntries(given)), whole);
    this.#values = this.#wanted ?? given;
    this.#controls.show(this.#values);
    if (this.#values.size === 0 && document.activeElement === this.#reset)
      this.#controls.first?.focus({ preventScroll: true });
    this.#reset.disabled = this.#values.size === 0;

    this.#root.hidden = this.#controls.size === 0;
    node.classList.toggle("lab-moving", this.#moving);
    if (!this.#root.parentNode) this.#insert();
  }

  #insert() {
    const { layout, node } = this.#cell;
    const outputs = layout.widgets.findIndex((widget) => widget.hasClass("jp-Cell-outputWrapper"));
    layout.insertWidget(outputs, new this.#jupyter.Widget({ node: this.#root }));
    node.classList.add("lab-controlled");
  }

  /** @param {string} label @param {number | undefined} value */
  #choose(label, value) {
    const values = new Map(this.#values);
    if (value === undefined) values.delete(label);
    else values.set(label, value);
    this.#move(values);
  }

  /** Runs the cell. Of the moves that come in the meantime, only the last is run. @param {Map<string, number>} values */
  async #move(values) {
    this.#wanted = values;
    this.#notice.replaceChildren();
    if (this.#moving) return this.#update();
    this.#moving = true;
    try {
      while (this.#wanted && !this.#cell.isDisposed) {
        /** @type {Map<string, number>} */
        const running = this.#wanted;
        this.#update();
        await this.#run(running);
        if (this.#wanted === running) this.#wanted = undefined;
      }
    } finally {
      [this.#moving, this.#wanted] = [false, undefined];
      this.#update();
    }
  }

  /** @param {Map<string, number>} values */
  async #run(values) {
    const cell = this.#cell;
    const kernel = this.#panel.sessionContext.session?.kernel;
    const otherRuns = this.#otherRuns;
    const reply =
      kernel &&
      (await runWith(kernel, cell, values, {
        wanted: () => otherRuns === this.#otherRuns && !cell.isDisposed,
        replace: (change) => {
          this.#steps.note(cell.outputArea.node);
          [this.#given, this.#replacing] = [values, true];
          change();
          this.#steps.restore(cell.outputArea.node);
          this.#replacing = false;
        },
      }));
    if (this.#given === values && !cell.isDisposed) {
      // A slow run shows its figures after the old ones have gone.
      this.#steps.note(cell.outputArea.node);
      this.#steps.restore(cell.outputArea.node);
    }
    if (reply && reply.ename !== NOT_RUN) return;
    this.#refused = values;
    this.#notice.replaceChildren("A control works once its cell has run. ", this.#runAbove);
  }

  async #catchUp() {
    const { content, sessionContext } = this.#panel;
    const cells = content.widgets.slice(0, content.widgets.indexOf(this.#cell) + 1);
    if (await this.#jupyter.NotebookActions.runCells(content, cells, sessionContext))
      this.#move(this.#refused);
  }
}

/** A saved output may hold anything. @param {unknown} form @returns {form is Input} */
function isInput(form) {
  const { kind, label, value, least, most, step, options = [] } = /** @type {Input} */ (form ?? {});
  const numeric = [value, least, most, step].every(Number.isFinite);
  const rangeFits = !(/** @type {Input} */ (form)?.log) || (0 < least && least < most);
  return (
    ["slider", "choice", "seed"].includes(kind) &&
    typeof label === "string" &&
    numeric &&
    rangeFits &&
    Array.isArray(options)
  );
}
