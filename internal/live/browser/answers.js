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
export function isQuestion(written) {
  return (
    written.cell_type === "markdown" &&
    (hasTag(written, "exercise") || Boolean(written.metadata?.knightbook?.wording))
  );
}

/** @param {FileCell} written @param {string} tag */
const hasTag = ({ metadata }, tag) => Array.isArray(metadata?.tags) && metadata.tags.includes(tag);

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

/**
 * Returns an entry for each of a file's questions. As in marking, prose that the reader added right under
 * one is part of a written answer, and stands in for a number that is not in its place.
 * @param {File} file loses that prose @param {File} published @param {Notebook} notebook @returns {Map<FileCell, Entry>}
 */
export function readAnswers(file, published, notebook) {
  const cells = file.cells.filter(isQuestion);
  const marks = cells.map((written) => recordedMark(written) ?? markByText(written, notebook));
  const partners = match(marks, notebook.outline);
  return new Map(
    cells.map((written, i) => {
      const notes = written.metadata.knightbook;
      const asked = notebook.published[partners[i]]?.data?.question;
      // Where the question is not known, all of the cell counts as the answer.
      const { before, after } = notes?.wording ?? asked ?? {};
      const isNumber = asked?.number ?? hasTag(written, "number");
      const text = sourceOf(written);
      const wording = { before: joined(before), after: joined(after) };
      let source = answerIn({ ...asked, ...wording }, text);
      const fromPage = source && text.includes("```text");
      // As in marking, the reader may have typed among the question's own words.
      if (!isNumber && !fromPage && !holds(text, wording)) source = text.trim();
      if (text.includes("BEGIN SOLUTION") && source === asked?.model?.trim()) source = ""; // the author's own file
      const added = isNumber && source ? [] : addedUnder(written, file, published);
      source = [source, ...added.map((cell) => sourceOf(cell).trim())].filter(Boolean).join("\n\n");
      file.cells = file.cells.filter((cell) => !added.includes(cell));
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

/** Returns the reader's own prose right under a question, or under its model. @param {FileCell} question @param {File} file @param {File} published */
function addedUnder(question, file, published) {
  const markIn = (/** @type {FileCell} */ cell) =>
    markOfQuestion(joined(cell.id), { before: sourceOf(cell), after: "" });
  const authors = published.cells
    .filter((cell) => cell.cell_type !== "code" && !isQuestion(cell))
    .map(markIn);
  const below = file.cells
    .slice(file.cells.indexOf(question) + 1)
    .filter((cell) => cell.cell_type === "code" || !hasTag(cell, "solution"));
  const next = joined(question.metadata.knightbook?.next);
  const end = below.findIndex(
    (cell) =>
      cell.cell_type === "code" ||
      isQuestion(cell) ||
      (next && sourceOf(cell).trim().startsWith(next)) ||
      cell.metadata?.knightbook?.original ||
      match([markIn(cell)], authors)[0] >= 0,
  );
  return end < 0 ? below : below.slice(0, end);
}

/** @param {FileCell} written @returns {Mark | undefined} */
function recordedMark({ id, metadata }) {
  const { code, names, question } = metadata.knightbook ?? {};
  if (!question || !Array.isArray(names)) return undefined;
  return { id: joined(id), code: joined(code), names: names.map(joined), question: joined(question) };
}

/**
 * A cell that was answered in Jupyter is known by its noted wording, or else by the longest of the page's questions that it holds.
 * @param {FileCell} written @param {Notebook} notebook @returns {Mark}
 */
function markByText(written, notebook) {
  const text = sourceOf(written);
  const length = (/** @type {Wording} */ { before, after }) => before.length + after.length;
  const held = notebook.published.flatMap(({ data }) => data?.question ?? []).filter((q) => holds(text, q));
  const [longest = { before: text, after: "" }] = held.sort((a, b) => length(b) - length(a));
  const { before, after } = written.metadata.knightbook?.wording ?? longest;
  return {
    ...markOfQuestion(joined(written.id), { before: joined(before), after: joined(after) }),
    unsure: true,
  };
}

/** Reports whether a text has every line of a question. @param {string} text @param {Wording} wording */
function holds(text, { before, after }) {
  return `${before}\n${after}`.split("\n").every((line) => text.includes(line.trim()));
}
