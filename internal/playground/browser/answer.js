// Puts an answer on the page.

/** @import { Answer } from "./types.js" */
/** @import { KnightFigure } from "../../../knightlib/plot/browser/element.js" */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Returns one of the form's controls. @param {string} name */
export function control(name) {
  const form = /** @type {HTMLFormElement} */ (byId("settings"));
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (form.elements.namedItem(name));
}

/** @param {string} tag @param {(Node | string)[]} children */
function make(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** Figures that are already there take the new data, so that a drag or the keyboard's focus goes on. @param {string[]} figures */
function showFigures(figures) {
  const holder = byId("figures");
  if (holder.children.length !== figures.length) holder.replaceChildren();
  figures.forEach((text, i) => {
    const figure = /** @type {Element} */ (
      new DOMParser().parseFromString(text, "text/html").body.firstChild
    );
    const shown = /** @type {KnightFigure | undefined} */ (holder.children[i]);
    if (!shown) {
      holder.append(figure);
      return;
    }
    shown.update(figure.querySelector("script")?.textContent ?? "");
    shown.querySelector("figcaption")?.replaceChildren(figure.querySelector("figcaption")?.textContent ?? "");
  });
}

/** @param {Answer} answer */
export function showAnswer({ facts, figures, route, table, cell, command }) {
  byId("answer").hidden = false;
  byId("facts").replaceChildren(
    ...facts.map(({ name, value, detail }) =>
      make("div", make("dt", name), make("dd", value), make("dd", detail)),
    ),
  );
  byId("facts").classList.toggle(
    "long",
    facts.some(({ value }) => value.length > 12),
  );
  showFigures(figures);
  byId("route").textContent = route;
  const rows = (table ?? []).map((row, i) => make("tr", ...row.map((text) => make(i ? "td" : "th", text))));
  byId("numbers").hidden = !table;
  byId("table").replaceChildren(make("thead", ...rows.slice(0, 1)), make("tbody", ...rows.slice(1)));
  byId("cell").textContent = cell;
  const flags = command.split(/ (?=--)/); // each stays on one line
  byId("command").replaceChildren(...flags.flatMap((flag, i) => [i ? " " : "", make("span", flag)]));
}

/** Makes a button copy the text that it names in data-copy, or else select it. @param {HTMLElement} button */
export function offerCopy(button) {
  const code = byId(button.dataset.copy ?? "");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code);
      button.textContent = "Selected";
    }
    setTimeout(() => button.replaceChildren("Copy"), 2000);
  });
}
