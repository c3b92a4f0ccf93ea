// The <knight-figure> element.

/** @import { FigureData } from "./types.js" */
import { csvOf } from "./csv.js";
import { layersAt, parseFigure, stepLabel } from "./data.js";
import { html } from "./dom.js";
import { pictureOf, save } from "./download.js";
import { dealKeys } from "./key.js";
import { arrange } from "./layout.js";
import { Panel } from "./panel.js";
import { Slider } from "./slider.js";
import { LIGHT, themeOf } from "./theme.js";

/** The width of a printed figure, which the browser does not tell in time. */
const PAPER = 660;

/** @type {Set<KnightFigure>} */
const connected = new Set();
let printing = false;

export class KnightFigure extends HTMLElement {
  /** @type {FigureData | undefined} */
  #figure;
  /** @type {Panel[]} */
  #panels = [];
  #stage = html("div", { class: "kf-stage" });
  /** The entries that all panels of a grid have in their keys. */
  #key = html("div", { class: "kf-key" });
  #slider = new Slider(() => this.#draw());
  #downloads = html(
    "div",
    { class: "kf-downloads" },
    this.#download(
      "CSV",
      "Download the figure's data as CSV",
      async (figure) => new Blob([csvOf(figure)], { type: "text/csv" }),
    ),
    this.#download("PNG", "Download the picture as PNG", (figure) => {
      const step = figure.slider ? stepLabel(figure.slider, this.#slider.step) : "";
      return pictureOf(this.#stage, step, this.#theme);
    }),
  );
  #body = html(
    "div",
    { class: "kf-body" },
    this.#stage,
    html("div", { class: "kf-controls" }, this.#slider.root, this.#downloads),
  );
  #theme = LIGHT;
  #width = 0;
  /** Drawing changes the height, so it waits for a frame, or the browser would report a loop. */
  #observer = new ResizeObserver(() => requestAnimationFrame(() => this.refresh()));

  constructor() {
    super();
    // JupyterLab would take these keys for its own commands.
    this.#body.addEventListener("keydown", (event) => {
      if (
        /^(Arrow|Page|Home|End| )/.test(event.key) ||
        (event.key === "Enter" && !event.shiftKey && !event.ctrlKey)
      ) {
        event.stopPropagation();
      }
    });
  }

  connectedCallback() {
    connected.add(this);
    this.#observer.observe(this);
    this.refresh();
  }

  disconnectedCallback() {
    connected.delete(this);
    this.#observer.disconnect();
    this.#slider.pause();
    for (const panel of this.#panels.splice(0)) panel.dispose();
    this.#width = 0;
  }

  /** Shows other data, keeping the keyboard's focus. @param {string} json */
  update(json) {
    this.#guard(() => {
      this.#figure = parseFigure(json);
      this.#slider.reset(this.#figure.slider);
      const holder = this.querySelector("figure") ?? this;
      if (!holder.contains(this.#body)) holder.prepend(this.#body);
      holder.querySelector(":scope > p:not(.kf-still)")?.remove();
      this.refresh(true);
    });
  }

  /** Draws again if the width or the theme has changed. */
  refresh(force = false) {
    if (!this.#figure) {
      // While the page loads, the element exists before its children are whole.
      const parsing = document.readyState === "loading" && !this.nextSibling;
      const json = parsing || this.dataset.state ? "" : this.querySelector("script")?.textContent;
      if (json) this.update(json);
      return;
    }
    const theme = printing ? LIGHT : themeOf(this);
    // A figure that is folded away has no width.
    const width = printing ? PAPER : this.#stage.clientWidth || this.#width || PAPER;
    if (!force && theme === this.#theme && width === this.#width) return;
    [this.#theme, this.#width] = [theme, width];
    this.#draw();
  }

  #draw() {
    this.#guard(() => {
      const figure = this.#figure;
      if (!figure) return;
      if (
        String(this.#panels.map((panel) => panel.kind)) !== String(figure.panels.map((panel) => panel.kind))
      ) {
        for (const panel of this.#panels) panel.dispose();
        this.#panels = figure.panels.map((panel) => new Panel(panel.kind));
        this.#stage.replaceChildren(...this.#panels.map((panel) => panel.root));
      }
      const rows = arrange(figure, this.#width);
      this.#stage.style.gridTemplateColumns = rows[0].map(({ width }) => `minmax(0, ${width}fr)`).join(" ");
      this.#body.classList.toggle("kf-dark", this.#theme.dark);
      this.#body.classList.toggle("kf-stacked", rows.length > 1 && !!figure.slider);
      const { paper, ink, muted, border, route } = this.#theme;
      for (const [name, colour] of Object.entries({ paper, ink, muted, line: border, accent: route }))
        this.#body.style.setProperty(`--kf-${name}`, colour);
      const { step } = this.#slider;
      const keys = rows.flat().map(({ index, width }) => {
        const panel = figure.panels[index];
        const scene = { figure, panel, step, layers: layersAt(panel, step), theme: this.#theme, width };
        return this.#panels[index].draw(scene);
      });
      const { own, common } = dealKeys(figure, keys);
      for (const [index, entries] of own.entries()) this.#panels[index].showKey(entries);
      this.#key.replaceChildren(...common);
      if (common.length) this.#stage.append(this.#key);
      else this.#key.remove();
      this.#typeset();
      const needsECharts = figure.panels.some(({ kind }) => kind === "chart" || kind === "echarts");
      this.dataset.state = needsECharts && !globalThis.knightbookECharts ? "waiting" : "drawn";
      // The still picture stands in until then, and if drawing fails.
      if (this.dataset.state === "drawn") this.querySelector(".kf-still")?.remove();
    });
  }

  /** Puts the texts that hold formulas, which a page may have typeset, in place of their plain readings. */
  #typeset() {
    const marked = this.querySelectorAll(".kf-texts > [data-text]");
    if (!marked.length) return;
    const byReading = new Map([...marked].map((text) => [text.getAttribute("data-text"), text]));
    for (const holder of this.#stage.querySelectorAll(
      ".kf-title, .kf-note, .kf-x-name, .kf-y-name, .kf-entry, .kf-scale",
    )) {
      const reading = holder.lastChild;
      const text = reading instanceof Text && byReading.get(reading.data);
      if (text) reading.replaceWith(text.cloneNode(true));
    }
  }

  /** Runs work, and shows what goes wrong in place of the figure. @param {() => void} work */
  #guard(work) {
    try {
      work();
    } catch (error) {
      this.#figure = undefined;
      this.dataset.state = "failed";
      this.#body.remove();
      const holder = this.querySelector("figure") ?? this;
      holder.querySelector(":scope > p:not(.kf-still)")?.remove();
      holder.prepend(
        html("p", {}, `This figure cannot be drawn: ${error instanceof Error ? error.message : error}.`),
      );
    }
  }

  /** @param {string} format @param {string} label @param {(figure: FigureData) => Promise<Blob | null>} make */
  #download(format, label, make) {
    const button = html("button", { type: "button", title: label, "aria-label": label }, format);
    button.addEventListener("click", async () => {
      const blob = this.#figure && (await make(this.#figure));
      if (blob) save(blob, this.querySelector("figcaption")?.textContent ?? "", format.toLowerCase());
    });
    return button;
  }
}

/** Defines the element, unless an earlier run of the set-up cell has. @param {string} css */
export function install(css) {
  if (customElements.get("knight-figure")) return;
  document.head.append(html("style", {}, css));
  customElements.define("knight-figure", KnightFigure);

  const refresh = () => {
    for (const figure of connected) figure.refresh();
  };
  const themes = new MutationObserver(() => refresh());
  const watch = () => {
    const attributeFilter = ["class", "style", "data-theme", "data-jp-theme-light"];
    for (const node of [document.documentElement, document.body])
      if (node) themes.observe(node, { attributeFilter });
    refresh();
  };
  watch();
  addEventListener("DOMContentLoaded", watch);
  addEventListener("knightbook-echarts", () => {
    for (const figure of connected) figure.refresh(figure.dataset.state === "waiting");
  });
  for (const query of ["(prefers-color-scheme: dark)", "print"])
    matchMedia(query).addEventListener("change", () => refresh());
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      printing = type === "beforeprint";
      refresh();
    });
  }
}
