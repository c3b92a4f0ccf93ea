// The page's side of running Go programs. Its exports are the global knightbookGo.

/** @import { Ending, Files, Job, Output, Reply } from "./types.js" */

/** A run that is stopped within this many milliseconds may finish unheard, as a new worker would take as long. */
const GRACE = 120;

/** @type {Ending} */
const STOPPED = { status: -1, cause: "stopped", message: "stopped", files: {} };

let workerAddress = "";

/** Runs programs in a worker, one after another. */
export class Runner {
  #shared;
  /** @type {Worker | undefined} */
  #worker;
  /** Settles when the worker is free. */
  #queue = Promise.resolve();

  /** @param {Files} shared what every program can read */
  constructor(shared = {}) {
    this.#shared = shared;
  }

  /** Starts the worker ahead of need. */
  warm() {
    try {
      this.#start();
    } catch {
      // A run will say why.
    }
  }

  #start() {
    if (!this.#worker) {
      workerAddress ||= URL.createObjectURL(new Blob([knightbookWorker], { type: "text/javascript" }));
      this.#worker = new Worker(workerAddress);
      // A worker that the host blocks fails only once, and would leave the next run waiting.
      this.#worker.onerror = () => {
        this.#worker = undefined;
      };
      this.#worker.postMessage({ shared: this.#shared });
    }
    return this.#worker;
  }

  /**
   * Runs a program to its end. The promise is never rejected. Once the signal is
   * aborted, it is fulfilled at once and no more output is heard.
   * @param {WebAssembly.Module} module
   * @param {Job} job
   * @param {(output: Output) => void} [hear]
   * @param {AbortSignal} [signal]
   * @returns {Promise<Ending>}
   */
  run(module, job, hear = () => {}, signal = new AbortController().signal) {
    return new Promise((resolve) => {
      const stop = () => resolve(STOPPED);
      if (signal.aborted) return stop();
      signal.addEventListener("abort", stop);
      this.#queue = this.#queue.then(async () => {
        if (!signal.aborted) resolve(await this.#run(module, job, hear, signal).catch(failure));
        signal.removeEventListener("abort", stop);
      });
    });
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Job} job
   * @param {(output: Output) => void} hear
   * @param {AbortSignal} signal
   * @returns {Promise<Ending>}
   */
  #run(module, job, hear, signal) {
    return new Promise((resolve) => {
      const worker = this.#start();
      const began = performance.now();
      let timer = 0;
      /** @param {Ending} ending */
      const end = (ending) => {
        clearTimeout(timer);
        signal.removeEventListener("abort", stop);
        worker.onmessage = worker.onerror = null;
        // Go cannot hear a message while it computes, so only ending the worker stops it.
        if (ending.cause) {
          worker.terminate();
          this.#worker = undefined;
        }
        resolve(ending);
      };
      const stop = () => {
        timer = setTimeout(() => end(STOPPED), began + GRACE - performance.now());
      };
      worker.postMessage({ module, job });
      signal.addEventListener("abort", stop);
      worker.onerror = (event) => {
        event.preventDefault();
        end(failure(event));
      };
      worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
        for (const output of data.outputs) if (!signal.aborted) hear(output);
        if (data.ending) end(data.ending);
      };
    });
  }
}

/** @param {{message?: string}} error @returns {Ending} */
function failure({ message = "it would not start a worker: does the host block them?" }) {
  return { status: -1, cause: "failure", message: `the browser could not run Go (${message})`, files: {} };
}

/** Returns the bytes that Pack in gowasm.go was given. @param {string} packed */
export async function unpack(packed) {
  const stream = new Blob([decode(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Returns the files whose contents were packed one after another.
 * @param {string} packed @param {{path: string, size: number}[]} sizes
 */
export async function unpackFiles(packed, sizes) {
  const bytes = await unpack(packed);
  /** @type {Files} */
  const files = {};
  let at = 0;
  for (const { path, size } of sizes) {
    files[path] = bytes.subarray(at, at + size);
    at += size;
  }
  return files;
}

/** Prepares a packed program. Keep the result: the browser optimises it as it runs. @param {string} packed */
export async function compile(packed) {
  return WebAssembly.compile(await unpack(packed));
}

/** By character code, the digits of base 85 as Pack writes them. */
const DIGITS = Uint8Array.from({ length: 128 }, (_, code) => {
  const replaced = '"&<>\\'[code - "v".charCodeAt(0)];
  return (replaced?.charCodeAt(0) ?? code) - "!".charCodeAt(0);
});

/** @param {string} text five digits for four bytes; the last group may be shorter by as many as it lacks */
function decode(text) {
  const lacking = (5 - (text.length % 5)) % 5;
  const codes = new Uint8Array(text.length + lacking).fill("u".charCodeAt(0), text.length);
  new TextEncoder().encodeInto(text, codes);
  // The bytes take the place of the digits that have been read.
  const bytes = new DataView(codes.buffer);
  let size = 0;
  for (let i = 0; i < codes.length; i += 5, size += 4) {
    let word = 0;
    for (let j = i; j < i + 5; j++) word = (Math.imul(word, 85) + DIGITS[codes[j]]) | 0;
    bytes.setInt32(size, word);
  }
  return codes.subarray(0, size - lacking);
}
