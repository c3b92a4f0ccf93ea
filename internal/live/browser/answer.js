// The box in which a reader answers a question, and what the page says of the answer.

/** @import { Cell } from "./cell.js" */
/** @import { Notebook } from "./notebook.js" */
import { button, html, offer, say } from "./dom.js";
import { UNSAVED } from "./notebook.js";
import { describeNumber, isRight, readNumber } from "./number.js";

/** What the comma means in each reading of an entry that has two. */
const COMMAS = ["thousands", "decimal"];

export class AnswerView {
  root;
  needsRun = false;
  #notebook;
  #cell;
  #box;
  /** See .live-box in answer.css. */
  #copy = html("div", { "aria-hidden": "true" });
  /** The text that the reader is still typing, of which nothing is said yet. @type {string | undefined} */
  #unfinished;
  #reading = html("p", { class: "live-reading", role: "status" });
  #choices = html("div", { class: "live-choices" });
  #recall = button("Previous edit", () => this.#notebook.recall(this.#cell));
  #remove = button("Remove this box", () => this.#notebook.remove(this.#cell));
  #pending = html("a", { class: "live-pending", href: "#your-work" }, "Yet to download");
  #notice = html("p", { class: "live-notice", role: "status" });

  /** @param {Notebook} notebook @param {Cell} cell @param {HTMLElement} root */
  constructor(notebook, cell, root) {
    this.#notebook = notebook;
    this.#cell = cell;
    this.root = root;
    const question = cell.data?.question;
    const place = root.querySelector(".answer-place") ?? root;
    // A phone's keyboard for numbers lacks / and %, so this one asks for none.
    const box = question?.number
      ? html("input", {
          type: "text",
          placeholder: "A number",
          autocapitalize: "off",
          spellcheck: "false",
        })
      : html("textarea", { rows: 4, placeholder: "Your answer" });
    this.#box = box;
    box.autocomplete = "off"; // a browser that refilled it would pass the store by
    nameAfterQuestion(box, place, cell.number);
    box.addEventListener("input", () => this.#type(box.value, box.value));

    const entry = html("div", { class: "live-entry" }, html("div", { class: "live-box" }, box, this.#copy));
    const bar = html("div", { class: "live-bar" }, this.#recall, this.#remove, this.#pending);
    if (question?.deferred)
      bar.prepend(html("span", { class: "live-badge" }, "Checked after you hand it in"));
    place.classList.add("live");
    place.replaceChildren(entry, bar, this.#notice);
    if (box instanceof HTMLInputElement) {
      entry.after(this.#reading, this.#choices);
      box.addEventListener("blur", () => this.#finish());
      box.addEventListener("keydown", ({ key }) => key === "Enter" && this.#finish());
      if (question?.value)
        entry.append(button("Check", () => (box.value.trim() ? this.#finish() : this.focus())));
    }
    this.update();
  }

  /** @param {string} text @param {string} [unfinished] */
  #type(text, unfinished) {
    this.#unfinished = unfinished;
    this.#cell.type(text);
    this.#notebook.changed(this.#cell);
  }

  #finish() {
    this.#unfinished = undefined;
    this.update();
  }

  focus() {
    this.#box.focus({ preventScroll: true });
  }

  /** Brings the page in line with the cell. */
  update() {
    const [cell, box] = [this.#cell, this.#box];
    const isNumber = box instanceof HTMLInputElement;
    const shown = isNumber ? cell.source.replaceAll("\n", " ") : cell.source;
    if (box.value !== shown) box.value = shown;
    say(this.#copy, `${shown} `); // a last line that is empty would take no room
    if (isNumber) this.#updateReading(cell.source === this.#unfinished ? "" : cell.source);
    offer(this.#recall, cell.others.length > 0, box);
    this.#remove.hidden = Boolean(cell.data) || cell.edited || cell.others.length > 0;
    this.#pending.hidden = !(cell.data?.question?.counts && cell.notDownloaded);
    say(this.#notice, cell.edited && this.#notebook.keeper?.unsaved.has(cell) ? UNSAVED : cell.remark);
  }

  /** @param {string} entry */
  #updateReading(entry) {
    const { value, within, counts } = this.#cell.data?.question ?? {};
    const readings = readNumber(entry);
    const right = readings.length === 1 && value !== undefined && isRight(readings[0].value, value, within);
    let text = entry.trim() && "Write one number: a decimal, a fraction or a percentage.";
    if (readings.length > 1) text = "That comma can be read in two ways. Which do you mean?";
    if (readings.length === 1) {
      text = `Read as ${describeNumber(readings[0].value)}.`;
      if (right) text += counts ? " Correct." : " Good guess!";
      else if (value)
        text += counts ? " Not yet: try again." : " Not quite, but it is only a guess. Read on to find out.";
    }
    say(this.#reading, text);
    this.#reading.classList.toggle("live-right", right);

    const labels = readings.length > 1 ? readings.map(({ text }, i) => `${text} (${COMMAS[i]})`) : [];
    // A button that is made anew as the box is left would lose its click.
    if (this.#choices.textContent === labels.join("")) return;
    const choose = (/** @type {string} */ choice) => {
      this.focus();
      this.#type(choice);
    };
    this.#choices.replaceChildren(...labels.map((label, i) => button(label, () => choose(readings[i].text))));
  }
}

/** Names a box by the text above it in its cell. @param {Element} box @param {Element} place @param {number} number the cell's */
function nameAfterQuestion(box, place, number) {
  const siblings = [...(place.parentElement?.children ?? [])];
  const above = siblings.slice(0, siblings.indexOf(place));
  for (const [i, element] of above.entries()) element.id ||= `live-question-${number}-${i}`;
  if (above.length > 0) box.setAttribute("aria-labelledby", above.map((element) => element.id).join(" "));
  else box.setAttribute("aria-label", "Your answer");
}
