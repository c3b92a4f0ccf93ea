// Keeps the sliders of a cell's figures in their places when the cell runs again.

export class Steps {
  /** Where the reader has put the sliders, by the order of the figures. @type {Map<number, number>} */
  #steps = new Map();

  /** @param {Element} outputs that are about to be replaced */
  note(outputs) {
    sliders(outputs).forEach(({ figure, range }, i) => {
      if (!range) return;
      const start =
        figure.getAttribute("data-live-step") ??
        JSON.parse(figure.querySelector("script")?.text ?? "{}").slider?.start;
      if (range.valueAsNumber !== Number(start ?? 0)) this.#steps.set(i, range.valueAsNumber);
    });
  }

  /** @param {Element} outputs the new ones */
  restore(outputs) {
    sliders(outputs).forEach(({ figure, range }, i) => {
      if (!range) return;
      const step = this.#steps.get(i);
      if (step !== undefined && step !== range.valueAsNumber) {
        range.valueAsNumber = step;
        range.dispatchEvent(new Event("input"));
      }
      figure.setAttribute("data-live-step", range.value);
    });
  }
}

/** @param {Element} outputs */
function sliders(outputs) {
  return [...outputs.querySelectorAll("knight-figure")].map((figure) => ({
    figure,
    range: /** @type {HTMLInputElement | null} */ (figure.querySelector(".kf-slider:not([hidden]) input")),
  }));
}
