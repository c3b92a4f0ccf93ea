// The worker, which follows Go's wasm_exec.js. It runs one program at a time.

/** @import { Ending, Files, Job, Request } from "./types.js" */
import { FileSystem } from "./files.js";
import { Outbox } from "./outbox.js";
import { OverflowReport } from "./overflow.js";

const WASM_PAGE = 65536;

/** @type {Files} */
let shared = {};

self.onmessage = (/** @type {MessageEvent<Request>} */ { data }) => {
  if ("shared" in data) shared = data.shared;
  else run(data.module, data.job);
};

/** @param {WebAssembly.Module} module @param {Job} job */
async function run(module, job) {
  const go = new Go();
  const outbox = new Outbox(job.text ?? 2e6, (limit) =>
    abandon("output", `too much output: the cell was stopped at the limit of ${limit}`),
  );
  const overflow = new OverflowReport();
  const files = new FileSystem(
    { ...shared, ...job.files },
    job.folder ?? "/work",
    job.stdin ?? "",
    (fd, bytes) => {
      outbox.write(fd, bytes);
      const message = fd === 2 && overflow.add(bytes);
      if (message) abandon("recursion", message);
    },
  );
  Object.assign(globalThis, files.globals(), {
    knightbookDisplay: (/** @type {string} */ json) => outbox.display(json),
  });

  /** @param {Ending} ending */
  function end(ending) {
    clearInterval(watchdog);
    for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer);
    go._scheduledTimeouts.clear();
    outbox.close(ending);
  }
  /** @param {Ending["cause"]} cause @param {string} message */
  function abandon(cause, message) {
    end({ status: -1, cause, message, files: {} });
  }
  /** @param {unknown} error */
  function fail(error) {
    const text = String(error);
    if (/memory/i.test(text)) abandon("memory", "out of memory: the browser has no more to give");
    else abandon("failure", `the browser could not run Go (${text})`);
  }

  // This runs only while no goroutine does. With no timer pending none ever will
  // again, and event 0 makes Go report that.
  const watchdog = setInterval(() => {
    outbox.flush();
    if (!memory || go._scheduledTimeouts.size > 0) return;
    go._pendingEvent = { id: 0 };
    go._resume();
  }, 100);

  /** @type {WebAssembly.Memory | undefined} */
  let memory;
  /** The bytes of the deepest stacks, which Go limits by itself. @type {WebAssembly.Global | undefined} */
  let stacks;
  const limit = job.memory ?? 2 ** 30;
  const grown = go.importObject.gojs["runtime.resetMemoryDataView"];
  go.importObject.gojs["runtime.resetMemoryDataView"] = (sp) => {
    if (memory && memory.buffer.byteLength > limit + (stacks?.value ?? 0)) {
      abandon("memory", `out of memory: the cell was stopped at the limit of ${limit / 2 ** 30} GB`);
      throw new Error("out of memory");
    }
    grown(sp);
  };
  const resume = go._resume.bind(go);
  go._resume = () => {
    try {
      resume();
    } catch (error) {
      fail(error);
    }
  };
  go.argv = ["notebook", ...(job.args ?? [])];
  go.env = { HOME: "/work", TMPDIR: "/tmp", ...job.env };
  go.exit = (status) => end({ status, files: files.take(job.take ?? []) });

  try {
    const instance = await WebAssembly.instantiate(module, go.importObject);
    memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
    stacks = /** @type {WebAssembly.Global | undefined} */ (instance.exports.stacks);
    memory.grow(Math.floor((job.reserve ?? 0) / WASM_PAGE));
    await go.run(instance);
  } catch (error) {
    fail(error);
  }
}
