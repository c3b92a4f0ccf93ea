// Builds cells with Go's own compiler and linker. Cellwasm, which is the kernel's
// code, writes each program and explains each failure.

/** @import { Kit } from "./kit.js" */
/** @import { Answer, Packages, Question } from "./types.js" */
import { byRow } from "./columns.js";

/** @typedef {{module?: WebAssembly.Module, complaint?: string}} Linked */

/** How many programs are kept, so that running a cell again builds nothing. */
const KEPT = 12;

// The tools end long before their garbage matters, and collecting it would double their time.
const TOOL_JOB = {
  env: { GOOS: "js", GOARCH: "wasm", GOROOT: "/go", GOGC: "off", GOMEMLIMIT: "768MiB" },
  reserve: 256 * 2 ** 20,
  memory: 2 ** 31,
};

const encoder = new TextEncoder();

export class Compiler {
  #kit;
  #filesDigest;
  /** It has a worker of its own, so that it answers while the tools are busy. */
  #planning = new knightbookGo.Runner();
  /** By source, the latest last. @type {Map<string, Linked>} */
  #programs = new Map();
  /** Settles when the tools are free. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The source that a build was last asked for. */
  #wanted = "";

  /** @param {Kit} kit @param {string} filesDigest it ends the digest of each cell, whose output may depend on the files */
  constructor(kit, filesDigest) {
    this.#filesDigest = filesDigest;
    this.#kit = kit;
  }

  /** Whether no build has been asked for yet. */
  get unused() {
    return this.#wanted === "";
  }

  /** Loads all that building a cell and showing its output need. */
  async load() {
    const kit = this.#kit;
    const [compile, link, packages, cellwasm] = await Promise.all([
      kit.part("compile", knightbookGo.compile),
      kit.part("link", knightbookGo.compile),
      this.#packages(),
      kit.part("cellwasm", knightbookGo.compile),
      globalThis.knightbookProse || kit.script("prose"),
      customElements.get("knight-figure") || kit.script("figures"),
    ]);
    return { compile, link, cellwasm, runner: packages.runner };
  }

  #packages() {
    return this.#kit.part("packages", async (/** @type {Packages} */ { archives, sizes, catalog }) => {
      const placed = sizes.map(({ path, size }) => ({ path: `/pkg/${path}.a`, size }));
      const files = await knightbookGo.unpackFiles(archives, placed);
      for (const [i, { path }] of placed.entries()) byRow(files[path], sizes[i].tables);
      const config = sizes.map(({ path }) => `packagefile ${path}=/pkg/${path}.a\n`).join("");
      files["/importcfg"] = encoder.encode(config);
      return { catalog, runner: new knightbookGo.Runner(files) };
    });
  }

  /** Asks cellwasm. @param {Question} question @returns {Promise<Answer>} */
  async ask(question) {
    const [cellwasm, packages] = await Promise.all([
      this.#kit.part("cellwasm", knightbookGo.compile),
      question.ask === "digests" ? undefined : this.#packages(),
    ]);
    const stdin = JSON.stringify({ ...question, catalog: packages?.catalog });
    let text = "";
    const ending = await this.#planning.run(
      cellwasm,
      { stdin, env: { GOGC: "400" }, text: 100e6 },
      (output) => {
        if ("text" in output) text += output.text;
      },
    );
    if (ending.status !== 0) throw new Error(`The cell could not be read: ${ending.message ?? text}`);
    /** @type {Answer} */
    const answer = JSON.parse(text);
    answer.digest &&= answer.digest + this.#filesDigest;
    answer.digests &&= answer.digests.map((digest) => digest + this.#filesDigest);
    return answer;
  }

  /**
   * Builds the last of the cells. The answer has a failure, or a module, or neither if there is no Go code.
   * @param {Question["cells"]} cells
   * @param {boolean} [guess] the reader has not asked for it, so any later build may take its place
   * @returns {Promise<Answer & {module?: WebAssembly.Module}>}
   */
  async build(cells, guess = false) {
    this.load().catch(() => {}); // a failure comes again below
    /** @type {string[]} */
    const complaints = [];
    let answer = await this.ask({ ask: "program", cells });
    while (answer.source && !answer.failure) {
      const { module, complaint } = await this.#link(answer.source, guess);
      if (complaint === undefined || guess) return { ...answer, module };
      complaints.push(complaint);
      answer = await this.ask({ ask: "compile", cells, complaints });
    }
    return answer;
  }

  /** @param {string} source @param {boolean} guess @returns {Promise<Linked>} */
  async #link(source, guess) {
    this.#wanted = source;
    const dropped = () => guess && this.#wanted !== source;
    const build = async () => {
      const linked = this.#programs.get(source) ?? (await this.#runTools(source, dropped));
      if (!linked) return {};
      this.#programs.delete(source);
      this.#programs.set(source, linked);
      for (const old of [...this.#programs.keys()].slice(0, -KEPT)) this.#programs.delete(old);
      return linked;
    };
    if (this.#programs.has(source)) return build();
    const built = this.#queue.then(build);
    this.#queue = built.catch(() => {});
    return built;
  }

  /** @param {string} source @param {() => boolean} dropped @returns {Promise<Linked | undefined>} */
  async #runTools(source, dropped) {
    const { compile, link, cellwasm, runner } = await this.load();
    const config = ["-importcfg", "/importcfg"];
    const steps = [
      {
        tool: compile,
        flags: ["-p", "main", "-complete", "-pack", ...config],
        from: "/work/main.go",
        to: "/work/main.a",
      },
      { tool: link, flags: ["-w", ...config], from: "/work/main.a", to: "/work/main.wasm" },
      { tool: cellwasm, flags: [], from: "/work/main.wasm", to: "/work/deep.wasm" }, // so that it can recurse deeply
    ];
    let bytes = encoder.encode(source);
    for (const { tool, flags, from, to } of steps) {
      if (dropped()) return undefined;
      let complaint = "";
      const args = [...flags, "-o", to, from];
      const ending = await runner.run(
        tool,
        { ...TOOL_JOB, args, files: { [from]: bytes }, take: [to] },
        (output) => {
          if ("text" in output) complaint += output.text;
        },
      );
      if (ending.cause) throw new Error(`The Go compiler could not finish: ${ending.message}.`);
      if (ending.status !== 0) return { complaint };
      bytes = ending.files[to];
    }
    return { module: await WebAssembly.compile(bytes) };
  }
}
