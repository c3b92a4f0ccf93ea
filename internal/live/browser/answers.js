// Writes the answers to questions into a notebook file, and reads them back.

/** @import { Cell } from "./cell.js" */
/** @import { Notebook } from "./notebook.js" */
/** @import { Entry, File, FileCell, Mark, Wording } from "./types.js" */
import { UNKNOWN } from "./cell.js";
import { joined, sourceOf } from "./lines.js";
import { markOfQuestion, match } from "./match.js";
import { OWN_KEY } from "./notebook.js";
import { answerIn, withAnswer } from "./question.js";

/** Reports whether a cell is a question, or the answer to one that has gone. @param {FileCell} written */
export function isQuestion({ cell_type, metadata }) {
  const tagged = Array.isArray(metadata?.tags) && metadata.tags.includes("exercise");
  return cell_type === "markdown" && (tagged || Boolean(metadata?.knightbook?.wording));
}

/** @param {FileCell} written @param {Cell} cell @param {Mark} mark its question's */
export function writeAnswer(written, cell, { code, names, question }) {
  const gone = {
    before: `My answer to a question that has since been changed or removed: ${question}`,
    after: "",
  };
  const { before, after } = cell.data?.question ?? gone;
  written.source = withAnswer({ before, after }, cell.source).split(/(?<=\n)/);
  const notes = { original: cell.original, code, names, question, wording: { before, after } };
  written.metadata.knightbook = { ...written.metadata.knightbook, ...notes };
}

/** Returns an entry for each of a file's questions. @param {File} file @param {Notebook} notebook @returns {Map<FileCell, Entry>} */
export function readAnswers(file, notebook) {
  const cells = file.cells.filter(isQuestion);
  const marks = cells.map((written) => recordedMark(written) ?? markByText(written, notebook));
  const partners = match(marks, notebook.outline);
  return new Map(
    cells.map((written, i) => {
      const notes = written.metadata.knightbook;
      const asked = notebook.published[partners[i]]?.data?.question;
      // Where the question is not known, all of the cell counts as the answer.
      const { before, after } = notes?.wording ?? asked ?? {};
      const text = sourceOf(written);
      let source = answerIn({ ...asked, before: joined(before), after: joined(after) }, text);
      if (text.includes("BEGIN SOLUTION") && source === asked?.model?.trim()) source = ""; // the author's own file
      const version = {
        source,
        original: joined(notes?.original) || UNKNOWN,
        untouched: !source,
        inFile: true,
      };
      return [written, { mark: marks[i], own: OWN_KEY.test(marks[i].id), version }];
    }),
  );
}

/** @param {FileCell} written @returns {Mark | undefined} */
function recordedMark({ id, metadata }) {
  const { code, names, question } = metadata.knightbook ?? {};
  if (!question || !Array.isArray(names)) return undefined;
  return { id: joined(id), code: joined(code), names: names.map(joined), question: joined(question) };
}

/** A cell that was answered in Jupyter is known by the longest of the page's questions that it holds. @param {FileCell} written @param {Notebook} notebook @returns {Mark} */
function markByText(written, notebook) {
  const text = sourceOf(written);
  const length = (/** @type {Wording} */ { before, after }) => before.length + after.length;
  const holds = (/** @type {Wording} */ { before, after }) =>
    `${before}\n${after}`.split("\n").every((line) => text.includes(line.trim()));
  const held = notebook.published.flatMap(({ data }) => data?.question ?? []).filter(holds);
  const [wording = { before: text, after: "" }] = held.sort((a, b) => length(b) - length(a));
  return { ...markOfQuestion(joined(written.id), wording), unsure: true };
}
