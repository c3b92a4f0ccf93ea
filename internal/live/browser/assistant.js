// Answers an editor's questions with the kernel's engine. That has a worker of its own, so
// typing never waits for it, and it never waits for a cell.

/** @import { Cell } from "./cell.js" */
/** @import { Kit } from "./kit.js" */
/** @import { Notebook } from "./notebook.js" */
/** @import { Advice, Adviser } from "./types.js" */

/** A worker that is silent for so many milliseconds is ended. A few lines can keep a type checker busy for hours. */
const PATIENCE = 20_000;

export class Assistant {
  #kit;
  #notebook;
  /** It stays rejected until an editor next gets the focus, so that no key sets off a download. */
  #parts =
    /** @type {Promise<{module: WebAssembly.Module, outlines: Uint8Array, script: string}> | undefined} */ (
      undefined
    );
  /** @type {Worker | undefined} */
  #worker;
  /** Settles when the worker is free. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Kit} kit @param {Notebook} notebook */
  constructor(kit, notebook) {
    this.#kit = kit;
    this.#notebook = notebook;
  }

  /** Returns what a cell's editor asks. @param {Cell} cell @returns {Adviser} */
  at(cell) {
    return (ask, before, after, wanted = () => true) => {
      const above = this.#notebook.above(cell).map((c) => ({ source: c.expectedText, accepted: c.accepted }));
      const question = JSON.stringify({ ask, above, before, after });
      const advice = this.#queue.then(() => (wanted() ? this.#ask(question) : undefined));
      this.#queue = advice;
      return advice;
    };
  }

  /** Loads the engine, and has it read the packages that a cell uses. @param {Cell} cell */
  prepare(cell) {
    if (this.#worker) return;
    this.#parts = undefined;
    this.at(cell)("complete", cell.source, "");
  }

  async #load() {
    const [module, rest] = await Promise.all([
      this.#kit.part("cellwasm", knightbookGo.compile),
      this.#kit.part(
        "outlines",
        async (/** @type {{packed: string, worker: string}} */ { packed, worker }) => ({
          outlines: await knightbookGo.unpack(packed),
          script: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })),
        }),
      ),
    ]);
    return { module, ...rest };
  }

  /** After a failure the next question gets a new worker. @param {string} question @returns {Promise<Advice | undefined>} */
  async #ask(question) {
    try {
      this.#parts ??= this.#load();
      const { script, ...start } = await this.#parts;
      if (!this.#worker) {
        this.#worker = new Worker(script);
        await exchange(this.#worker, start);
      }
      return JSON.parse(await exchange(this.#worker, question));
    } catch {
      this.#worker?.terminate();
      this.#worker = undefined;
      return undefined;
    }
  }
}

/** @param {Worker} worker @param {unknown} message @returns {Promise<string>} */
function exchange(worker, message) {
  let timer = 0;
  return new Promise((resolve, reject) => {
    timer = setTimeout(reject, PATIENCE);
    worker.onmessage = ({ data }) => (data === null ? reject() : resolve(data));
    worker.onerror = (event) => {
      event.preventDefault();
      reject();
    };
    worker.postMessage(message);
  }).finally(() => clearTimeout(timer));
}
