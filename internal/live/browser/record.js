// Collects what a program prints and displays, as the outputs of a notebook.

/** @import { Output as Heard } from "../gowasm/browser/types.js" */
/** @import { Failure, Input, Output } from "./types.js" */

// See package display.
export const INPUT = "application/vnd.knightbook.input+json";
export const PROGRESS = "application/vnd.knightbook.progress";
const SETUP = "application/vnd.knightbook.setup";
// See check.go.txt.
const CHECK = "application/vnd.knightbook.check";

export class Recording {
  /** A display that is updated becomes a new object. @type {Output[]} */
  outputs = [];
  /** The place of each display that has an id. @type {Map<string, number>} */
  #places = new Map();
  #checksBegun = 0;
  #checksPassed = 0;

  /** Whether all the checks of package exercise passed; undefined if none ran. */
  get passed() {
    return this.#checksBegun > 0 ? this.#checksPassed === this.#checksBegun : undefined;
  }

  /** @param {Heard} heard */
  add(heard) {
    if ("text" in heard) {
      const last = this.outputs.at(-1);
      if (last?.output_type === "stream" && last.name === heard.name) last.text += heard.text;
      else if (heard.text) this.outputs.push({ output_type: "stream", ...heard });
      return;
    }
    const { data, id } = /** @type {{data: Record<string, unknown>, id: string}} */ (heard.display);
    if (data[CHECK] === "begun") this.#checksBegun++;
    if (data[CHECK] === "passed") this.#checksPassed++;
    if (SETUP in data || CHECK in data) return;
    const place = this.#places.get(id) ?? this.outputs.length;
    if (id) this.#places.set(id, place);
    this.outputs[place] = { output_type: "display_data", data, metadata: {} };
  }

  /** Cuts standard error down to its start, as a crash's report is shown in other words. @param {string} kept */
  cutStderr(kept) {
    let left = kept.length;
    for (const output of this.outputs) {
      if (output.output_type !== "stream" || output.name !== "stderr") continue;
      output.text = output.text.slice(0, left);
      left -= output.text.length;
    }
  }

  /** Returns the outputs that stay, which progress bars do not. @param {Failure} [failure] */
  finish(failure) {
    const outputs = this.outputs.filter((o) =>
      o.output_type === "display_data" ? !(PROGRESS in o.data) : o.output_type !== "stream" || o.text,
    );
    if (failure) {
      const { name: ename, value: evalue, traceback } = failure;
      outputs.push({ output_type: "error", ename, evalue, traceback });
    }
    return outputs;
  }
}

/** @param {Output[]} outputs @param {string} name */
export function streamText(outputs, name) {
  return outputs.map((o) => (o.output_type === "stream" && o.name === name ? o.text : "")).join("");
}

/** @param {Output[]} outputs */
export function inputsOf(outputs) {
  return outputs.flatMap((o) =>
    o.output_type === "display_data" && INPUT in o.data ? [/** @type {Input} */ (o.data[INPUT])] : [],
  );
}

/** @param {Output[]} outputs */
export function failed(outputs) {
  return outputs.some((o) => o.output_type === "error");
}
