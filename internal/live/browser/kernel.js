// Runs cells: with a program that was built with the page where that still fits, and else with the compiler.

/** @import { Runner } from "../gowasm/browser/runner.js" */
/** @import { Ending, Files, Output as Heard } from "../gowasm/browser/types.js" */
/** @import { Cell } from "./cell.js" */
/** @import { Compiler } from "./compiler.js" */
/** @import { Notebook } from "./notebook.js" */
/** @import { Answer, Failure, Manifest, Start } from "./types.js" */
import { messageOf } from "./dom.js";
import { whyNothingRuns } from "./host.js";
import { Recording, streamText } from "./record.js";

/** @typedef {Start & Partial<Answer> & {digest: string, module?: WebAssembly.Module}} Program */

/** A run shorter than this many milliseconds shows nothing until it ends, and is not cut short by a newer value. */
const QUICK = 400;

const NO_CHECK = "No check of package exercise ran, so the page cannot count this as done.";
const NONE_PUBLISHED = "This exercise was published without a check, so the page cannot count it as done.";

/** How Go starts its report of endless recursion, and the status with which it would have ended. */
const OVERFLOW = "runtime: goroutine stack exceeds";
const CRASHED = 2;

/** The kernel's names for the ways in which the worker ends a program. */
const ERROR_NAMES = {
  stopped: "Interrupted",
  output: "OutputLimit",
  memory: "Panic",
  recursion: "Panic",
  failure: "CommandError",
};

export class Kernel {
  /** Why the host lets no cell run, or "". */
  obstacle = whyNothingRuns();
  #notebook;
  #compiler;
  #packed;
  #packedFiles;
  /** Unpacked when the first runner needs them. @type {Promise<Files> | undefined} */
  #files;
  /** @type {Promise<WebAssembly.Module>[]} */
  #modules = [];
  /** Each running cell has a worker, so that an endless one holds up no other. @type {Promise<Runner>[]} */
  #idle = [];
  /** The cells whose inputs are being followed, with the start of their present run. @type {Map<Cell, number>} */
  #following = new Map();

  /** @param {Manifest} manifest @param {Notebook} notebook @param {Compiler} compiler */
  constructor(manifest, notebook, compiler) {
    this.#packed = manifest.programs;
    this.#packedFiles = manifest.files;
    this.#notebook = notebook;
    this.#compiler = compiler;
  }

  /** Gets ready for a change of the cell's inputs. @param {Cell} cell */
  async prepare(cell) {
    this.#warm();
    if (cell.data?.built) await this.#module(cell.data.built.program);
  }

  /** Builds one cell ahead of need, as the tools' first build is by far their slowest. @param {Cell} cell */
  warmUp(cell) {
    if (this.#compiler.unused) this.guess(cell);
  }

  /** Builds the cell as it stands, in case the reader runs it. @param {Cell} cell */
  guess(cell) {
    this.#warm();
    this.#compiler.build(this.#notebook.upTo(cell, cell.source), true).catch(() => {}); // a run will say why
  }

  #warm() {
    if (!this.#files) this.#idle.push(this.#newRunner());
    this.#idle.at(-1)?.then(
      (runner) => runner.warm(),
      () => {},
    ); // a run will say why
  }

  async #newRunner() {
    const packed = this.#packedFiles;
    this.#files ??= packed ? knightbookGo.unpackFiles(packed.contents, packed.sizes) : Promise.resolve({});
    return new knightbookGo.Runner(await this.#files);
  }

  /** Reports whether the cell's inputs can be followed without asking cellwasm. @param {Cell} cell */
  #asPublished(cell) {
    const cells = [...this.#notebook.above(cell), cell];
    return Boolean(cell.data?.built) && cells.every((c) => c.accepted === c.publishedText);
  }

  /** Runs the cell with its values, and again for as long as they change. The last change wins. @param {Cell} cell */
  async adjust(cell) {
    const began = this.#following.get(cell);
    if (began !== undefined) {
      const { stopper } = cell;
      setTimeout(() => stopper?.abort("replaced"), began + QUICK - performance.now());
      return this.#notebook.onchange(cell);
    }
    for (let values = "", going = true; going && values !== cell.valuesJSON; ) {
      values = cell.valuesJSON;
      this.#following.set(cell, performance.now());
      const signal = await this.#run(cell, cell.accepted || cell.source, true);
      if (signal.reason === "replaced") values = "";
      else going = !signal.aborted;
    }
    this.#following.delete(cell);
    if (cell.outdated || cell.edited) await this.#notebook.review();
  }

  /** Runs the cell as typed. It reports whether the reader let it finish. @param {Cell} cell */
  async run(cell) {
    const signal = await this.#run(cell, cell.source, false);
    await this.#notebook.review();
    return !signal.aborted;
  }

  /** @param {Cell} cell @param {string} source @param {boolean} adjusting */
  async #run(cell, source, adjusting) {
    cell.stopper?.abort();
    const stopper = new AbortController();
    const { signal } = stopper;
    Object.assign(cell, { stopper, adjusting, notice: "", partial: undefined });
    try {
      this.#show(cell, adjusting ? "Running" : "Compiling");
      const program = await Promise.race([this.#program(cell, source, signal), aborted(signal)]);
      const passed = program && (await this.#execute(cell, source, program, stopper));
      if (program && !adjusting && cell.stopper === stopper)
        await this.#grade(cell, source, program, passed, signal);
    } catch (error) {
      cell.notice = messageOf(error);
    }
    if (cell.stopper === stopper) {
      Object.assign(cell, { stopper: undefined, activity: "", partial: undefined });
      this.#notebook.changed(cell);
    }
    return signal;
  }

  /** @param {Cell} cell @param {string} activity */
  #show(cell, activity) {
    cell.activity = activity;
    this.#notebook.onchange(cell);
  }

  /** @param {number} i */
  #module(i) {
    this.#modules[i] ??= knightbookGo.compile(this.#packed[i]);
    return this.#modules[i];
  }

  /** @param {Cell} cell @param {string} source @param {AbortSignal} signal @returns {Promise<Program>} */
  async #program(cell, source, signal) {
    const obstacle = await this.obstacle;
    if (obstacle) throw new Error(obstacle);
    if (!cell.adjusting || (await this.#usesEditsAbove(cell, source)))
      await this.#acceptEditsAbove(cell, signal);
    const cells = this.#notebook.upTo(cell, source);
    const { built, digest } = cell.data ?? {};
    if (built && digest && cell.adjusting) {
      const fits =
        this.#asPublished(cell) ||
        (await this.#compiler.ask({ ask: "digests", cells })).digests.at(-1) === digest;
      if (fits) return { ...built, digest, module: await this.#module(built.program) };
    }
    return this.#compiler.build(cells);
  }

  /** Reports whether a text uses a cell above that was edited and not run. @param {Cell} cell @param {string} source */
  async #usesEditsAbove(cell, source) {
    const above = this.#notebook.above(cell);
    if (above.every((other) => other.expectedText === other.accepted)) return false;
    const accepted = this.#notebook.upTo(cell, source);
    const expected = accepted.map((text, i) => ({ ...text, source: above[i]?.expectedText ?? source }));
    const [was, is] = await Promise.all([accepted, expected].map((cells) => this.#notebook.digests(cells)));
    return was.at(-1) !== is.at(-1);
  }

  /**
   * Compiles the cells above that were edited and not run, so that a cell sees
   * what the reader sees. One that does not compile keeps its earlier declarations.
   * @param {Cell} cell @param {AbortSignal} signal
   */
  async #acceptEditsAbove(cell, signal) {
    for (const above of this.#notebook.above(cell)) {
      const { source } = above;
      if (above.expectedText === above.accepted || signal.aborted) continue;
      const program = await this.#compiler.build(this.#notebook.upTo(above, source));
      if (above.source !== source) continue;
      this.#judge(above, source, program);
      if (program.failure || !program.runs)
        this.#finish(above, source, program, new Recording(), program.failure);
      this.#notebook.changed(above);
    }
  }

  /** @param {Cell} cell @param {string} source @param {Program} program */
  #judge(cell, source, program) {
    if (program.failure) cell.rejected = source;
    else {
      cell.accepted = source;
      if (cell.rejected === source) cell.rejected = undefined;
    }
  }

  /** Reports whether the program's checks passed, or returns undefined if it had none. @param {Cell} cell @param {string} source @param {Program} program @param {AbortController} stopper */
  async #execute(cell, source, program, stopper) {
    this.#judge(cell, source, program);
    const recording = new Recording();
    recording.add({ name: "stdout", text: program.stdout ?? "" });
    recording.add({ name: "stderr", text: program.stderr ?? "" });
    const values = cell.valuesJSON;
    if (cell.adjusting && values === "{}" && program.digest === cell.data?.digest && !cell.solved) {
      cell.result = undefined; // which shows the published output
      return false;
    }
    let { failure } = program;
    if (program.module) {
      this.#show(cell, "Running");
      const cells = this.#notebook.upTo(cell, source);
      const ending = await this.#start(cell, program.module, program, recording, stopper.signal);
      if (ending.cause === "stopped" && cell.adjusting) return false;
      if (ending.status !== 0) failure = await this.#explain(ending, recording, cells, program);
      if (program.source) recording.add({ name: "stderr", text: await this.#hints(recording, cells) });
    }
    if (cell.stopper === stopper) this.#finish(cell, source, program, recording, failure, values);
    return failure ? false : recording.passed;
  }

  /**
   * Notes which exercises' checks pass on a text that has just run. If the reader
   * has changed a check, or added to it, the published one is run as well.
   * @param {Cell} cell @param {string} source @param {Program} program @param {boolean | undefined} passed @param {AbortSignal} signal
   */
  async #grade(cell, source, program, passed, signal) {
    const { result } = cell;
    const checked = this.#notebook.checkedIn(cell, source);
    cell.passed = undefined;
    if (checked.length === 0) return;
    for (const { exercise } of checked) exercise.confirmed = undefined;
    const digests = [];
    for (const { check } of checked) {
      if (passed && check === "") digests.push(program.digest);
      if (!check && result && passed === undefined) result.objection = NO_CHECK;
      else if (check === undefined && result && passed) result.objection = NONE_PUBLISHED;
      if (!check || !result || program.failure || signal.aborted) continue;
      cell.partial = undefined;
      this.#show(cell, "Checking");
      const cells = [...this.#notebook.upTo(cell, source), { number: cell.number, source: check }];
      const verdict = await Promise.race([this.#runCheck(cells, passed === false, signal), aborted(signal)]);
      if (!verdict || signal.aborted) return;
      if (verdict.objection)
        result.objection = `The exercise's own check does not pass. ${verdict.objection}`;
      else digests.push(verdict.digest);
    }
    cell.passed = digests.join(" ") || undefined;
    await this.#notebook.review();
  }

  /**
   * Runs the last cell unseen.
   * @param {{number: number, source: string}[]} cells
   * @param {boolean} hinted the reader's own run has failed, and so has had the hints
   * @param {AbortSignal} signal
   */
  async #runCheck(cells, hinted, signal) {
    const program = await this.#compiler.build(cells);
    const { module, digest } = program;
    const recording = new Recording();
    let { failure } = program;
    if (module) {
      const ending = await this.#runModule(module, program, "{}", (output) => recording.add(output), signal);
      if (ending.status !== 0) failure = await this.#explain(ending, recording, cells, program);
    }
    if (recording.passed && !failure) return { digest, objection: "" };
    const complaint = /Not yet: .*/.exec(streamText(recording.outputs, "stdout"))?.[0];
    const hints = complaint && !hinted ? await this.#hints(recording, cells) : "";
    return { digest, objection: `${failure?.value || complaint || "It gave no verdict."} ${hints}`.trim() };
  }

  /**
   * Returns what may explain a failed check or a printed address. Other outputs cost no question.
   * @param {Recording} recording @param {{number: number, source: string}[]} cells
   */
  async #hints({ outputs }, cells) {
    const [stdout, stderr] = ["stdout", "stderr"].map((name) => streamText(outputs, name));
    if (!stdout.includes("Not yet: ") && !stderr.includes("0x")) return "";
    const given = this.#notebook.cells.map((cell) => cell.data?.source ?? "");
    return (await this.#compiler.ask({ ask: "hints", cells, stdout, stderr, given })).stderr ?? "";
  }

  /** @param {Cell} cell @param {WebAssembly.Module} module @param {Start} start @param {Recording} recording @param {AbortSignal} signal */
  async #start(cell, module, start, recording, signal) {
    let heard = true;
    const timer = setInterval(() => {
      if (!heard) return;
      [heard, cell.partial] = [false, [...recording.outputs]];
      this.#notebook.onchange(cell);
    }, QUICK);
    const hear = (/** @type {Heard} */ output) => {
      heard = true;
      recording.add(output);
    };
    const ending = await this.#runModule(module, start, cell.valuesJSON, hear, signal);
    clearInterval(timer);
    return ending;
  }

  /** @param {WebAssembly.Module} module @param {Start} start @param {string} values @param {(output: Heard) => void} hear @param {AbortSignal} signal */
  async #runModule(module, { args, env }, values, hear, signal) {
    const runner = this.#idle.pop() ?? this.#newRunner();
    // Collecting garbage shares the worker's one thread with the work.
    const job = { args, env: { GOGC: "200", GOMEMLIMIT: "768MiB", ...env, KNIGHTBOOK_INPUTS: values } };
    const ending = await (await runner).run(
      module,
      { ...job, folder: this.#packedFiles?.folder },
      hear,
      signal,
    );
    this.#idle.push(runner);
    return ending;
  }

  /**
   * @param {Ending} ending @param {Recording} recording
   * @param {{number: number, source: string}[]} cells @param {Program} program
   * @returns {Promise<Failure | undefined>}
   */
  async #explain({ status, cause, message = "" }, recording, cells, program) {
    const stderr = streamText(recording.outputs, "stderr");
    if (cause === "recursion" && !program.source) recording.cutStderr(stderr.split(OVERFLOW)[0]);
    if (cause === "recursion" && program.source) status = CRASHED;
    else if (cause) return { name: ERROR_NAMES[cause], value: message, traceback: [message] };
    if (program.source) {
      const answer = await this.#compiler.ask({ ask: "exit", cells, status, stderr });
      recording.cutStderr(answer.stderr ?? "");
      return answer.failure;
    }
    // Without cellwasm, a crash is told by the first lines of its report.
    const report =
      /^(?:knightbook stop: |(?=panic: |fatal error: ))(.*?)\n(?:\[signal .*?\n)?\ngoroutine /ms.exec(stderr);
    if (report) recording.cutStderr(stderr.slice(0, report.index));
    const value = report?.[1] ?? `exit status ${status}`;
    return { name: "ExitError", value, traceback: [value] };
  }

  /** @param {Cell} cell @param {string} source @param {Program} program @param {Recording} recording @param {Failure} [failure] */
  #finish(cell, source, program, recording, failure, values = cell.valuesJSON) {
    const outputs = recording.finish(failure);
    cell.result = { source, digest: program.failure ? "" : program.digest, values, outputs };
    if (!cell.adjusting) cell.outdated = false;
    for (const other of this.#notebook.cells) {
      const marks = failure?.places?.filter((place) => place.cell === other.number && place.line > 0) ?? [];
      if (
        marks.length === 0 &&
        (other.marks.length === 0 || (other !== cell && other.source === other.rejected))
      )
        continue;
      other.marks = marks;
      if (other !== cell) this.#notebook.onchange(other);
    }
  }
}

/** @param {AbortSignal} signal @returns {Promise<undefined>} */
function aborted(signal) {
  return new Promise((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
}
