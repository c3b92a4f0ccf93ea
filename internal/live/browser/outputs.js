// Shows a cell's outputs, in the markup that package reports gives the published ones.

/** @import { Output } from "./types.js" */
import { html } from "./dom.js";
import { INPUT, PROGRESS } from "./record.js";
import { Steps } from "./steps.js";

/** A longer text is shown by its two ends, as laying it out would stall the page. */
const MAX_SHOWN = 100_000;

export class Outputs {
  /** The element in the page. */
  current;
  #published;
  /** So that a figure is drawn once while a cell goes on printing. @type {WeakMap<Output, Element | undefined>} */
  #displays = new WeakMap();
  #steps = new Steps();
  /** @type {Output[] | undefined} */
  #shown;
  #height = 0;

  /** @param {HTMLElement} published */
  constructor(published) {
    this.current = this.#published = published;
    addEventListener("resize", () => this.#hold(0));
  }

  /**
   * @param {Output[] | undefined} outputs undefined for the published ones
   * @param {{steady: boolean, trusted: boolean, removed: string[]}} options steady keeps what is below from moving up
   */
  show(outputs, { steady, trusted, removed }) {
    if (outputs === this.#shown) return;
    this.#shown = outputs;
    const height = steady ? Math.max(this.#height, this.current.offsetHeight) : 0;
    this.#steps.note(this.current);
    let next = this.#published;
    if (outputs) {
      next = this.current === next ? html("div", { class: "outputs" }) : this.current;
      const wanted = outputs.filter(
        (o) =>
          o.output_type === "error" ||
          !removed.some((kind) => kind === "output" || ("name" in o && o.name === kind)),
      );
      arrange(
        next,
        wanted.flatMap((output) => this.#element(output, trusted) ?? []),
      );
      globalThis.knightbookPage?.adopt?.(this.#published, next);
    }
    if (next !== this.current) this.current.replaceWith(next);
    this.current = next;
    this.#hold(height);
    this.#steps.restore(this.current);
    for (const box of next.querySelectorAll(".scrolls")) {
      if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2)
        box.setAttribute("tabindex", "0");
    }
  }

  /** @param {number} height */
  #hold(height) {
    this.#height = height;
    this.current.style.minHeight = height ? `${height}px` : "";
  }

  /** @param {Output} output @param {boolean} trusted */
  #element(output, trusted) {
    if (output.output_type === "stream")
      return textElement(output.name === "stderr" ? "stderr" : "stdout", output.text);
    if (output.output_type === "error") return errorElement(output.traceback.join("\n"));
    if (!this.#displays.has(output)) this.#displays.set(output, displayElement(output.data, trusted));
    return this.#displays.get(output);
  }
}

/** Makes these the children, and moves none that is in its place. @param {Element} parent @param {Element[]} children */
function arrange(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @param {string} kind @param {string} text */
function textElement(kind, text) {
  if (text.length > MAX_SHOWN) {
    const left = (text.length - MAX_SHOWN).toLocaleString("en");
    text = `${text.slice(0, MAX_SHOWN / 2)}\n… ${left} characters are left out here …\n${text.slice(-MAX_SHOWN / 2)}`;
  }
  // As a terminal would show it, but without colours.
  const lines = text
    // biome-ignore lint/suspicious/noControlCharactersInRegex: that is how a terminal's codes begin
    .replace(/\x1b\[[0-9;?]*[a-zA-Z]/g, "")
    .split("\n")
    .map((line) => line.split("\r").reduce((under, over) => over + under.slice(over.length)));
  const shown = lines.join("\n").trimEnd();
  if (!shown) return undefined;
  const aligned = / {2}|\t/.test(shown) || lines[0].length === lines[1]?.length;
  return html("pre", { class: `output ${kind}${aligned ? "" : " wraps"} scrolls` }, shown);
}

/** An error's sentences wrap. Its indented lines quote code or point at it, and do not. @param {string} text */
function errorElement(text) {
  const element = textElement("stderr", text);
  const parts = element?.textContent.split(/^([ \t].*)/m) ?? [];
  element?.replaceChildren(
    ...parts.map((part, i) => (i % 2 ? html("span", { class: "quoted" }, part) : part)),
  );
  element?.classList.add("wraps");
  return element;
}

/** @param {Record<string, unknown>} data @param {boolean} trusted */
function displayElement(data, trusted) {
  if (INPUT in data) return undefined;
  const prose = globalThis.knightbookProse;
  const { "text/html": markup, "text/markdown": markdown, "text/plain": plain } = data;
  const text = typeof markdown === "string" && prose ? prose.markdown(markdown) : markup;
  if (typeof text !== "string" || !trusted) return textElement("stdout", String(plain ?? ""));

  // A template's content is inert, so a figure is whole before it draws itself.
  const template = html("template");
  template.innerHTML = text;
  const { content } = template;
  if (text === markup) prose?.typeset(content);
  for (const table of content.querySelectorAll("table")) {
    const frame = html("div", { class: "table scrolls" });
    table.replaceWith(frame);
    frame.append(table);
  }
  const kind = text.startsWith("<knight-figure") ? "chart" : "prose scrolls";
  return html("div", { class: `output ${kind}${PROGRESS in data ? " live-progress" : ""}` }, content);
}
