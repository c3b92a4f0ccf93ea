// One picture of a figure, with its title, key and tooltip.

/** @import { PanelData, Probe, Scene } from "./types.js" */
import { topmost } from "./data.js";
import { clamp, html } from "./dom.js";
import { followPointer } from "./pointer.js";
import { VIEWS } from "./views.js";

/** How far a tooltip keeps from a square that is touched, so that the finger does not hide it. */
const FINGER = 36;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Panel {
  #title = html("div", { class: "kf-title" });
  #note = html("div", { class: "kf-note" });
  #key = html("div", { class: "kf-key" });
  #picture = html("div", { class: "kf-picture", role: "img" });
  #cursor = html("div", { class: "kf-cursor", hidden: "" });
  #tip = html("div", { class: "kf-tip", role: "status" });
  #frame = html("div", { class: "kf-frame" }, this.#picture, this.#cursor, this.#tip);
  #view;
  /** @type {Probe | undefined} */
  #probe;
  #clearance = 8;
  /** The square that was last announced. */
  #picked = "";
  root = html("div", { class: "kf-panel" }, this.#title, this.#frame, this.#note, this.#key);

  /** @param {PanelData["kind"]} kind */
  constructor(kind) {
    this.kind = kind;
    this.#view = VIEWS[kind](this.#picture);
    if (this.#view.point) this.#listen();
  }

  /** Draws all but the key, and returns the entries for that. @param {Scene} scene */
  draw(scene) {
    const key = this.#view.draw(scene);
    this.#title.textContent = topmost(scene.layers, "title")?.name ?? "";
    this.#note.textContent = topmost(scene.layers, "note")?.name ?? "";
    // Lines that any frame or panel has keep their room, so that nothing jumps.
    this.#title.hidden = !scene.figure.panels.some((panel) => topmost(panel.layers, "title"));
    this.#note.hidden = !topmost(scene.panel.layers, "note");
    const hint = this.#view.move ? "The arrow keys read its values." : "";
    const list = topmost(scene.layers, "items");
    const what = list
      ? `${list.name ?? "List"}: ${list.texts?.slice(0, 50).join(", ") ?? "empty"}`
      : scene.figure.description;
    this.#picture.ariaLabel = [this.#title.textContent, what, hint].join(" ").trim();
    if (this.#probe) this.#show(this.#view.move?.(0, 0));
    return key;
  }

  /** @param {HTMLElement[]} entries */
  showKey(entries) {
    this.#key.replaceChildren(...entries);
  }

  dispose() {
    this.#view.dispose?.();
  }

  #listen() {
    const picture = this.#picture;
    picture.tabIndex = 0;
    followPointer(picture, {
      show: (event) => {
        const { left, top } = picture.getBoundingClientRect();
        this.#clearance = event.pointerType === "touch" ? FINGER : 8;
        this.#show(this.#view.point?.(event.clientX - left, event.clientY - top));
      },
      pick: (dragged) => {
        if (!dragged || this.#picked !== String(this.#probe?.square)) this.#announce(dragged);
        this.#picked = String(this.#probe?.square);
      },
      hide: () => this.#show(undefined),
    });
    picture.addEventListener("blur", () => this.#show(undefined));
    picture.addEventListener(
      "focus",
      () => picture.matches(":focus-visible") && this.#show(this.#view.move?.(0, 0)),
    );
    picture.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (arrow) this.#show(this.#view.move?.(...arrow));
      else if (event.key === "Escape") this.#show(undefined);
      else if (event.key !== " " && (event.key !== "Enter" || event.shiftKey)) return;
      else if (!this.#announce(false)) return;
      event.preventDefault();
    });
  }

  /** Tells the page which square was picked, and returns whether the page acted on it. @param {boolean} dragged */
  #announce(dragged) {
    if (!this.#probe?.square) return false;
    const [x, y] = this.#probe.square;
    const init = { bubbles: true, cancelable: true, detail: { x, y, dragged } };
    return !this.root.dispatchEvent(new CustomEvent("knight-square", init));
  }

  /** @param {Probe | undefined} probe */
  #show(probe) {
    this.#probe = probe;
    this.#cursor.hidden = !probe;
    const lines = probe?.lines ?? [];
    if (lines.join("") !== this.#tip.textContent)
      this.#tip.replaceChildren(...lines.map((line) => html("div", {}, line)));
    if (!probe) return;
    const [x, top, width, height] = probe.box;
    const left = x + this.#picture.offsetLeft;
    Object.assign(this.#cursor.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    this.#cursor.classList.toggle("kf-rule", width === 0);
    const tip = this.#tip;
    tip.style.left = "0";
    const above = top - tip.offsetHeight - this.#clearance;
    const beside =
      left + 12 + tip.offsetWidth < this.#frame.clientWidth ? left + 12 : left - 12 - tip.offsetWidth;
    const wanted = width === 0 ? beside : left + (width - tip.offsetWidth) / 2;
    tip.style.left = `${clamp(wanted, 0, this.#frame.clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${width === 0 ? top : above < -this.#clearance ? top + height + 8 : above}px`;
  }
}
