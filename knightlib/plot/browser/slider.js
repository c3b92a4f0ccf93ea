// The slider and its Play button.

/** @import { SliderData } from "./types.js" */
import { stepLabel } from "./data.js";
import { html } from "./dom.js";

export class Slider {
  #button = html("button", { type: "button", class: "kf-play" }, "Play");
  #range = html("input", { type: "range", min: 0, step: 1 });
  #readout = html("span", { class: "kf-step" });
  /** @type {SliderData | undefined} */
  #data;
  #timer = 0;
  /** The slider has left the step at which the figure opened. */
  #moved = false;
  #changed;
  root = html("div", { class: "kf-slider" }, this.#button, this.#range, this.#readout);

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#button.addEventListener("click", () => (this.#timer ? this.pause() : this.#play()));
    this.#range.addEventListener("input", () => {
      this.pause();
      this.#go(this.step);
    });
  }

  /** The index of the step that is shown. */
  get step() {
    return this.#data ? this.#range.valueAsNumber : 0;
  }

  /** @param {SliderData | undefined} data */
  reset(data) {
    this.pause();
    this.#data = data;
    this.#moved = false;
    this.root.hidden = !data;
    if (!data) return;
    this.#range.max = String(data.steps.length - 1);
    this.#range.valueAsNumber = data.start;
    this.#range.ariaLabel = data.name;
    const longest = data.steps.reduce((most, _, i) => Math.max(most, stepLabel(data, i).length), 0);
    this.#readout.style.minWidth = `${Math.min(longest, 20)}ch`;
    this.#label();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#button.textContent = "Play";
    this.#button.classList.remove("kf-playing");
  }

  /**
   * Plays to the end, once: from the first step, or from where the reader has left the slider.
   * A reader who asks for less motion gets one step a second.
   */
  #play() {
    const last = Number(this.#range.max);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    // Squares alternate in colour from turn to turn, so no pace may come near flashing.
    const delay = calm ? 1000 : Math.max(200, Math.min(700, 8000 / last));
    const advance = () => {
      this.#go(this.step + 1);
      if (this.step < last) this.#timer = setTimeout(advance, delay);
      else this.pause();
    };
    if (this.step === last || !this.#moved) this.#go(0);
    this.#button.textContent = "Pause";
    this.#button.classList.add("kf-playing");
    this.#timer = setTimeout(advance, delay);
  }

  /** @param {number} step */
  #go(step) {
    this.#moved = true;
    this.#range.valueAsNumber = step;
    this.#label();
    this.#changed();
  }

  #label() {
    const text = this.#data ? stepLabel(this.#data, this.step) : "";
    this.#readout.textContent = text;
    this.#range.ariaValueText = text;
  }
}
