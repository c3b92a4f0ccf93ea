// The reader's work as a whole: the exercises done, and the notebook to take away and bring back.

/** @import { Notebook } from "./notebook.js" */
import { askWhoseWork } from "./desks.js";
import { button, html, messageOf, say } from "./dom.js";
import { blocksDownloads } from "./host.js";
import { countOwnTexts, fileWithWork, isVersionOf, readFile, readWork } from "./ipynb.js";
import { describeProgress } from "./progress.js";
import { addsWork, copyStray } from "./strays.js";

const KEPT =
  "Your edits are kept in this browser only, which may delete them: Safari does after a week away.";
const USES = "to open in Jupyter, or to load on another machine.";

/** The most bytes of a file to load. */
const MAX_FILE = 200e6;

/** @param {number} n */
const cellCount = (n) => (n > 1 ? `${n} cells` : "1 cell");

async function publishedFile() {
  const text = await globalThis.knightbookPage?.notebook?.();
  if (!text) throw new Error("This page does not hold its notebook.");
  return readFile(text, "the page's notebook");
}

export class Work {
  #fileName;
  #notebook;
  /** It names no extension, as iOS would then offer no file. */
  #picker = html("input", { type: "file", hidden: "" });
  #progress = html("p");
  #summary = html("a", { href: "#your-work" });
  #pending = html("span", { class: "live-pending" });
  #notice = html("p", { class: "live-notice", role: "status" });
  /** What the reader can do about the notice. It holds only while the cells' texts stay as they were. */
  #choices = html("div", { class: "live-choices" });
  /** The cells' texts when those choices were made. */
  #textsThen = "";
  #offers;
  #askedToPersist = false;

  /** @param {string} name the page's @param {Notebook} notebook */
  constructor(name, notebook) {
    this.#fileName = `${name}.ipynb`;
    this.#notebook = notebook;
    this.#offers = notebook.strays.map((stray) => ({ stray, root: this.#offer(stray) }));
    this.#picker.addEventListener("change", () => this.#attempt(() => this.#load()));
    const download = () => this.#attempt(() => this.#download());
    const panel = html(
      "section",
      { class: "live-work", "aria-label": "Your work", id: "your-work" },
      this.#progress,
      html(
        "div",
        { class: "live-bar" },
        button("Download your notebook", download),
        button("Load a notebook", () => this.#picker.click()),
        this.#pending,
      ),
      this.#notice,
      this.#choices,
      ...this.#offers.map((offer) => offer.root),
      this.#picker,
    );
    document.querySelector("main .cells")?.append(panel);
    document.querySelector("main .byline")?.append(html("span", {}, this.#summary));
    askWhoseWork().then((askAgain) => askAgain && this.#pending.before(button("Earlier work", askAgain)));

    // A student who takes the link at the top must not hand in the author's copy.
    const intercept = (/** @type {MouseEvent} */ event) => {
      if (!(event.target instanceof Element && event.target.closest("a.download"))) return;
      if (!this.#hasWork && !blocksDownloads()) return;
      event.preventDefault();
      event.stopPropagation();
      download();
    };
    addEventListener("click", intercept, true);
    addEventListener("beforeunload", (event) => {
      if (notebook.unsaved) event.preventDefault();
    });
  }

  /** @param {import("./strays.js").Stray} stray */
  #offer(stray) {
    const bring = () => this.#attempt(() => this.#adopted("Copied.", copyStray(stray, this.#notebook)));
    return html(
      "p",
      { class: "live-stray" },
      `This browser also has work on a notebook like this one, done at ${stray.address} `,
      button("Copy it here", bring),
    );
  }

  get #hasWork() {
    return this.#notebook.cells.some((cell) => cell.edited);
  }

  get #texts() {
    return JSON.stringify(this.#notebook.cells.map((cell) => cell.source));
  }

  update() {
    if (this.#choices.hasChildNodes() && this.#textsThen !== this.#texts) this.#clearNotice();
    const { cells } = this.#notebook;
    const exercises = cells.filter((cell) => cell.data?.exercise && this.#notebook.runsCode);
    const answered = cells.filter((cell) => cell.data?.question?.counts).map((cell) => cell.answered);
    const solved = exercises.map((cell) => (cell.data?.deferred ? undefined : cell.solved));
    const count = describeProgress(solved, answered);
    const pending = cells.filter((cell) => cell.notDownloaded).length;
    for (const { stray, root } of this.#offers) root.hidden = !addsWork(stray, this.#notebook);
    const offered = this.#offers.some(({ root }) => !root.hidden);
    const aside = pending > 0 ? ", not downloaded" : offered ? ", other work found" : "";
    say(this.#summary, (count || "Your work") + aside);
    say(
      this.#progress,
      `${count ? `${count}. ` : ""}${KEPT} Download them as a notebook ${count ? "to hand in, " : ""}${USES}`,
    );
    say(
      this.#pending,
      pending ? `${pending} edited ${pending > 1 ? "cells are" : "cell is"} not downloaded` : "",
    );
    if (this.#hasWork && !this.#askedToPersist) {
      this.#askedToPersist = true;
      navigator.storage?.persist?.().catch(() => {}); // a refusal leaves things as the panel says
    }
  }

  #clearNotice() {
    say(this.#notice, "");
    this.#choices.replaceChildren();
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    this.#clearNotice();
    try {
      await work();
    } catch (error) {
      say(this.#notice, messageOf(error));
      this.#notice.scrollIntoView({ block: "center" });
    }
  }

  async #download() {
    const file = fileWithWork(await publishedFile(), this.#notebook);
    const text = `${JSON.stringify(file, null, 1)}\n`;
    this.#textsThen = this.#texts;
    if (blocksDownloads()) {
      this.#showAsText(text);
      throw new Error('This host blocks downloads: its frame needs "allow-downloads".');
    }
    const blob = new Blob([text], { type: "application/x-ipynb+json" });
    const link = html("a", { href: URL.createObjectURL(blob), download: this.#fileName });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    say(
      this.#notice,
      "The notebook has gone to your browser's downloads. If no file came, this host blocks them.",
    );
    this.#choices.append(button("Show it as text", () => this.#showAsText(text)));
    // A frame's sandbox may drop the file unseen, so there only the reader knows that it came.
    if (window.self === window.top) this.#notebook.noteDownloaded();
    else this.#choices.append(" ", this.#receipt());
  }

  #receipt() {
    return button("I have the file", () => {
      this.#clearNotice();
      this.#notebook.noteDownloaded();
    });
  }

  /** @param {string} text the notebook's */
  #showAsText(text) {
    const box = html("textarea", { readonly: "", rows: 4 }, text);
    this.#choices.replaceChildren(
      html("label", {}, `Copy this text, and save it as ${this.#fileName}:`, box),
      this.#receipt(),
    );
    box.focus({ preventScroll: true });
    box.select();
  }

  async #load() {
    const [picked] = this.#picker.files ?? [];
    if (!picked) return;
    this.#picker.value = ""; // so that the same file can be picked again
    if (picked.size > MAX_FILE) throw new Error(`${picked.name} is too large to be this page's notebook.`);
    const file = readFile(await picked.text(), picked.name);
    const entries = await readWork(file, await publishedFile(), this.#notebook);
    const texts = countOwnTexts(file);
    const what = entries.some(({ mark }) => mark.question) ? "answers" : "code";
    let news = texts
      ? `Loaded the ${what} of ${picked.name}. Keep that file: your text in ${cellCount(texts)} is neither in this page nor in its downloads.`
      : `Loaded ${picked.name}.`;
    const hasCode = entries.some(
      ({ mark, version }) => !mark.question && version?.original && !version.untouched,
    );
    if (hasCode && !this.#notebook.runsCode)
      news += " This page does not show your code, but its downloads have it.";
    const adopt = () => this.#adopted(news, this.#notebook.adopt(entries));
    if (isVersionOf(entries, this.#notebook)) return adopt();
    this.#textsThen = this.#texts;
    this.#choices.append(button("Load it anyway", () => this.#attempt(adopt)));
    throw new Error(
      `${picked.name} is not this page's notebook, or is a very different edition: too few of its cells are here. Nothing was changed.`,
    );
  }

  /** @param {string} news @param {number} replaced how many edits */
  async #adopted(news, replaced) {
    await this.#notebook.review();
    const cells = cellCount(replaced);
    say(
      this.#notice,
      replaced ? `${news} In ${cells} you had another edit: "Previous edit" switches between them.` : news,
    );
  }
}
