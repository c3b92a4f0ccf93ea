// One cell: what the reader has typed and chosen, and what running it gave.
// The cell of a question holds the answer, which is published as "" and never runs.

/** @import { CellData, Mark, Output, Place, Result, SavedRun, SavedText, Version } from "./types.js" */
import { fingerprint } from "./fingerprint.js";
import { markOfQuestion } from "./match.js";
import { readNumber } from "./number.js";

/** The original of a text whose file did not record one. */
export const UNKNOWN = "unknown";

/** An earlier edit keeps outputs of up to so many characters, such as a check's verdict. */
const MAX_EARLIER_RESULT = 2000;

export class Cell {
  /** As published; undefined for a cell of the reader's own. @type {CellData | undefined} */
  data;
  /** The page shows its code, or its question. */
  editable = true;
  /** The author's cell that this is an edit of, where the page has no such cell. @type {Mark | undefined} */
  orphanOf;

  /** The text as typed. */
  source = "";
  /** The fingerprint of the published text that the reader began from. */
  original = "";
  /** The fingerprint of the text when it was last in a file. */
  downloaded = "";
  /** The edits that Reset or a loaded file has replaced, the latest last. @type {Version[]} */
  earlier = [];

  /** The last text that compiled, whose declarations later cells see. */
  accepted = "";
  /** The last text that did not. @type {string | undefined} */
  rejected;
  /** Undefined while the published output stands. @type {Result | undefined} */
  result;
  /** The inputs that the reader has moved, by label. @type {Map<string, number>} */
  values = new Map();
  /** Code that the output came from has changed, in a cell above. */
  outdated = false;

  /** The digests of the code on which exercises' checks passed in its last run, with spaces between. @type {string | undefined} */
  passed;
  /** Of an exercise: the fingerprint of the page's texts when they were last found to be code that passed. @type {string | undefined} */
  confirmed;
  solved = false;

  /** What the cell is doing, or "". */
  activity = "";
  /** The outputs so far of a run that takes a while. @type {Output[] | undefined} */
  partial;
  /** Why the cell cannot run, or "". */
  notice = "";
  /** The errors to mark in its text. @type {Place[]} */
  marks = [];
  /** Ends the present run. @type {AbortController | undefined} */
  stopper;
  /** The present run is for a change of an input. */
  adjusting = false;

  /** The fingerprint of the published text, or of the question. */
  #published;

  /** @param {string} key @param {number} number @param {CellData} [data] */
  constructor(key, number, data) {
    this.key = key;
    this.number = number;
    this.data = data;
    this.#published = data?.question
      ? markOfQuestion(key, data.question).code
      : fingerprint(data?.source ?? "");
    this.restoreText(undefined);
    this.restoreRun(undefined);
  }

  get isAnswer() {
    return Boolean(this.data?.question ?? this.orphanOf?.question);
  }

  /** Whether its question has an answer of the kind that it asks for. */
  get answered() {
    const question = this.data?.question;
    return Boolean(question && (question.number ? readNumber(this.source).length === 1 : this.source.trim()));
  }

  /** @param {string} source */
  type(source) {
    if (!this.edited || this.isAnswer) this.original = this.#published;
    [this.source, this.solved] = [source, false];
  }

  /** Shows the reader the published text and output, and keeps an edit among the earlier ones. */
  reset() {
    this.original = this.#published;
    this.#setAside();
  }

  #setAside() {
    if (this.edited) this.earlier = [...this.others, this.#version];
    this.type(this.data?.source ?? "");
    this.restoreRun(undefined);
    [this.outdated, this.notice, this.marks] = [false, "", []];
  }

  /** Reports whether a version is an edit, and another than the text. A starter is none. @param {Version} version */
  isOtherEdit({ source, untouched }) {
    const starter = this.data && [this.#published, this.original].includes(fingerprint(source));
    return !untouched && !starter && source !== this.source;
  }

  /** Takes an edit from elsewhere. What was run here is kept if the text is the same. @param {Version} version */
  take(version) {
    const { source, original = UNKNOWN, passed } = version;
    if (this.isOtherEdit(version)) {
      // A text that may be an older starter does not take an answer's place.
      if (this.data && this.edited && !version.original) {
        this.earlier = [...this.earlier.filter((v) => v.source !== source), { source, original, passed }];
      } else this.#replace({ source, original });
    }
    if (version.source !== this.source) return;
    if (version.inFile) this.downloaded = fingerprint(this.source);
    this.passed ??= version.passed;
    if (this.result || !version.result) return;
    if (!this.edited && ["", this.data?.digest].includes(version.result.digest)) return; // the published output is as good
    this.result = version.result;
    this.accepted = version.accepted ?? this.accepted;
    this.rejected = version.rejected;
  }

  /** @param {Version} version */
  #replace({ source, original = UNKNOWN }) {
    this.#setAside();
    [this.source, this.original] = [source, original];
  }

  /** Brings back the latest of the earlier edits. Doing so again and again goes through them all. */
  recall() {
    const rest = this.others;
    const latest = rest.pop();
    if (!latest) return;
    if (this.edited) rest.unshift(this.#version);
    this.#replace(latest);
    [this.earlier, this.passed] = [rest, latest.passed];
    if (!latest.result) return;
    [this.result, this.accepted, this.rejected] = [latest.result, latest.accepted ?? "", latest.rejected];
  }

  /** @returns {Version} */
  get #version() {
    const { source, original, passed, result, accepted, rejected } = this;
    const keepsRun = result?.source === source && JSON.stringify(result).length <= MAX_EARLIER_RESULT;
    return { source, original, passed, ...(keepsRun && { result, accepted, rejected }) };
  }

  /** The earlier edits that differ from the text. */
  get others() {
    return this.earlier.filter((version) => version.source !== this.source);
  }

  /** The text that later cells saw when the page was published. */
  get publishedText() {
    return this.data && !this.data.forgotten ? this.data.source : "";
  }

  /** The text that later cells would see if this one ran now, as far as is known. */
  get expectedText() {
    return this.source === this.rejected ? this.accepted : this.source;
  }

  /** The text that a hand-in has, in which a cell that does not compile has no earlier one to fall back on. */
  get standingText() {
    if (!this.edited) return this.expectedText;
    return this.source === this.rejected ? "" : this.source;
  }

  get edited() {
    return this.source !== (this.data?.source ?? "");
  }

  get notDownloaded() {
    return this.edited && this.downloaded !== fingerprint(this.source);
  }

  /** What the reader should know of the text, or "". */
  get remark() {
    if (this.orphanOf?.question)
      return `This is your answer to a question that the author has since changed or removed: ${this.orphanOf.question}`;
    if (this.isAnswer) {
      const known = this.edited && ![this.#published, UNKNOWN].includes(this.original);
      return known ? "The author has changed this question since you answered it." : "";
    }
    if (this.orphanOf) return "This is your edit of a cell that the author has since changed or removed.";
    if (this.result?.objection && this.result.source === this.source) return this.result.objection;
    if (!this.data || !this.edited || this.original === this.#published) return "";
    const news =
      this.original === UNKNOWN
        ? "This text is from your file, which does not say whether the author has changed the cell since."
        : "The author has changed this cell since you edited it.";
    return `${news} Reset shows the published version, and can be undone.`;
  }

  /** Hears the digest of the code that a run would have now. @param {string | undefined} digest */
  review(digest) {
    const published = !this.edited && this.values.size === 0 && digest === this.data?.digest;
    if (published && this.result?.digest && this.result.digest !== digest) this.result = undefined;
    const unchanged = this.expectedText === (this.result ?? this.data)?.source;
    this.outdated = unchanged && this.shownDigest !== "" && this.shownDigest !== digest;
  }

  /** The values as the program takes them. */
  get valuesJSON() {
    return JSON.stringify(Object.fromEntries([...this.values].sort()));
  }

  /** The digest of the code that the output came from, or "". */
  get shownDigest() {
    return (this.result ?? this.data)?.digest ?? "";
  }

  /** Whether running the cell could give another output than the one shown. */
  get old() {
    const shown = this.result ?? { source: this.data?.source ?? "", values: "{}" };
    return this.outdated || shown.source !== this.source || shown.values !== this.valuesJSON;
  }

  /** Returns what the reader has written, if anything. @returns {SavedText | undefined} */
  saveText() {
    const { original, downloaded, earlier } = this;
    const source = this.edited || !this.data ? this.source : undefined;
    return source !== undefined || earlier.length > 0 ? { source, original, downloaded, earlier } : undefined;
  }

  /** @param {SavedText | undefined} saved */
  restoreText(saved) {
    this.source = saved?.source ?? this.data?.source ?? "";
    this.original = saved?.source === undefined ? this.#published : saved.original;
    [this.downloaded, this.earlier] = [saved?.downloaded ?? "", saved?.earlier ?? []];
    // An edit that was reset, and has lost its published cell, is all that this one has to show.
    if (!this.data && saved?.source === undefined) this.recall();
  }

  /** Returns what is worth keeping of the cell's runs, if anything is. @returns {SavedRun | undefined} */
  saveRun() {
    const { data, rejected, result, passed, confirmed } = this;
    if (this.isAnswer)
      return this.answered && data?.edition ? { published: this.#published, done: data.edition } : undefined;
    const accepted = this.accepted === this.publishedText ? undefined : this.accepted;
    // The address keeps the values, and they give the same output again.
    const asPublished = accepted === undefined && (!result || result.digest === data?.digest);
    if (asPublished && !passed && !confirmed) return undefined;
    const done = this.solved ? data?.edition : undefined;
    return { published: this.#published, accepted, rejected, result, passed, confirmed, done };
  }

  /** @param {SavedRun | undefined} saved */
  restoreRun(saved) {
    // The author's new text wins over a run of their old one.
    const run = this.edited || saved?.published === this.#published ? saved : undefined;
    this.accepted = run?.accepted ?? this.publishedText;
    this.rejected = run ? run.rejected : this.data?.forgotten ? this.data.source : undefined;
    [this.result, this.passed, this.confirmed] = [run?.result, run?.passed, run?.confirmed];
  }
}
