// Writes the reader's work into a notebook file, and reads it back.

/** @import { Notebook } from "./notebook.js" */
/** @import { Entry, File, FileCell, Mark, Output, Version } from "./types.js" */
import { isQuestion, readAnswers, writeAnswer } from "./answers.js";
import { hasOwnKey, passedIn } from "./download-0.2.0.js";
import { fingerprint } from "./fingerprint.js";
import { joined, sourceOf } from "./lines.js";
import { markOf, match, sameNotebook } from "./match.js";
import { OWN_KEY } from "./notebook.js";

/** The first minor version of the format in which cells have ids. */
const WITH_IDS = 5;

/** @param {string} text @param {string} name @returns {File} */
export function readFile(text, name) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error(`${name} is not a notebook, or is cut short: it is not whole JSON.`);
  }
  if (
    !Array.isArray(file?.cells) ||
    !file.cells.every((/** @type {unknown} */ cell) => cell instanceof Object)
  ) {
    throw new Error(`${name} is not a notebook: it has no list of cells.`);
  }
  return file;
}

/** @param {FileCell} written */
const markIn = (written) => markOf(joined(written.id), sourceOf(written));

/** Returns the mark of the published cell that a file's cell began as. @param {FileCell} written @returns {Mark} */
function publishedMark(written) {
  const { code, names } = written.metadata?.knightbook ?? {};
  if (typeof code !== "string" || !Array.isArray(names)) return { ...markIn(written), unsure: true };
  return { id: joined(written.id), code, names: names.map(joined) };
}

/** @param {File} file */
const codeCells = (file) => file.cells.filter((cell) => cell.cell_type === "code");

/** @param {File} file */
const textCells = (file) => file.cells.filter((cell) => cell.cell_type !== "code" && !isQuestion(cell));

/** Returns the published file with the cells as they are in the page. @param {File} file @param {Notebook} notebook */
export function fileWithWork(file, notebook) {
  const published = codeCells(file);
  const partners = match(notebook.outline, published.map(markIn));
  const questions = file.cells.filter(isQuestion);
  let [at, count] = [0, 0];
  for (const cell of notebook.cells) {
    const place = notebook.published.indexOf(cell);
    let written = cell.data?.question ? questions.shift() : published[partners[place]];
    if (written) at = file.cells.indexOf(written) + 1;
    else if (!cell.editable) continue;
    else {
      written = { cell_type: cell.isAnswer ? "markdown" : "code", metadata: {}, source: "" };
      file.cells.splice(at++, 0, written);
    }
    written.id = cell.key;
    if (cell.isAnswer) {
      if (cell.editable) writeAnswer(written, cell, notebook.outline[place] ?? cell.orphanOf);
      continue;
    }
    written.source = cell.source.split(/(?<=\n)/);
    // An output never stands under code that did not give it.
    written.outputs = cell.old ? [] : (cell.result?.outputs ?? written.outputs ?? []);
    const ran = !cell.old && (cell.result || written.execution_count);
    written.execution_count = ran ? ++count : null;
    written.metadata.knightbook = {
      ...written.metadata.knightbook,
      original: cell.data ? (cell.edited ? cell.original : fingerprint(cell.source)) : undefined,
      code: notebook.outline[place]?.code,
      names: notebook.outline[place]?.names,
      digest: ran ? cell.result?.digest : undefined,
      passed: cell.passed ?? (cell.data?.exercise ? "" : undefined),
    };
  }
  for (const cell of textCells(file)) {
    cell.metadata.knightbook = { ...cell.metadata.knightbook, original: fingerprint(sourceOf(cell)) };
  }
  file.cells.forEach((cell, i) => {
    cell.id ??= `text-${i}`;
  });
  file.nbformat_minor = Math.max(file.nbformat_minor, WITH_IDS);
  return file;
}

/** Returns the cells of a file, for Notebook.adopt. @param {File} file @param {File} published @param {Notebook} notebook @returns {Promise<Entry[]>} */
export function readWork(file, published, notebook) {
  const answers = readAnswers(file, published, notebook);
  const cells = file.cells.filter((cell) => cell.cell_type === "code" || answers.has(cell));
  const entries = cells.map(async (written) => {
    const answer = answers.get(written);
    if (answer) return answer;
    const mark = publishedMark(written);
    const version = versionOf(written, await hasOwnKey(written.id, sourceOf(written)));
    return { mark, own: OWN_KEY.test(mark.id), version };
  });
  return Promise.all(entries);
}

/** Counts the cells of text that the reader has written or changed in a download. A page has no place for them. @param {File} file */
export function countOwnTexts(file) {
  if (file.cells.every((cell) => publishedMark(cell).unsure)) return 0; // the file does not say
  const isOwn = (/** @type {FileCell} */ cell) =>
    sourceOf(cell).trim() && cell.metadata?.knightbook?.original !== fingerprint(sourceOf(cell));
  return textCells(file).filter(isOwn).length;
}

/** Reports whether a file's cells are a version of the notebook. @param {Entry[]} entries @param {Notebook} notebook */
export function isVersionOf(entries, notebook) {
  const marks = entries.filter((entry) => !entry.own).map((entry) => entry.mark);
  return sameNotebook(marks, notebook.outline);
}

/** @param {FileCell} written @param {boolean} untouched it is known that the reader did not change it @returns {Version} */
function versionOf(written, untouched) {
  const source = sourceOf(written);
  const notes = written.metadata?.knightbook;
  const [original, digest] = [joined(notes?.original) || undefined, joined(notes?.digest)];
  /** @type {Version} */
  const version = {
    source,
    original,
    untouched: untouched || original === fingerprint(source) || (!original && !source.trim()),
    inFile: true,
    passed: joined(notes?.passed) || undefined,
  };
  // Without a digest, the outputs are the author's, or Jupyter's.
  if (!written.execution_count || (!digest && version.untouched)) return version;
  const outputs = (Array.isArray(written.outputs) ? written.outputs : []).flatMap(readOutput);
  version.result = { source, digest, values: "{}", outputs, loaded: true };
  const failure = outputs.find((output) => output.output_type === "error");
  version[failure?.ename === "CompileError" ? "rejected" : "accepted"] = source;
  if (notes?.passed === undefined && passedIn(outputs)) version.passed = digest || undefined;
  return version;
}

/** @param {Record<string, unknown>} output @returns {Output[]} */
function readOutput(output) {
  if (output?.output_type === "stream") {
    return [{ output_type: "stream", name: joined(output.name), text: joined(output.text) }];
  }
  if (output?.output_type === "error") {
    const traceback = [output.traceback].flat().map(joined);
    return [{ output_type: "error", ename: joined(output.ename), evalue: joined(output.evalue), traceback }];
  }
  if (!(output?.data instanceof Object)) return [];
  const forms = Object.entries(output.data).map(([mime, form]) => [
    mime,
    mime.endsWith("json") ? form : joined(form),
  ]);
  return [{ output_type: "display_data", data: Object.fromEntries(forms), metadata: {} }];
}
