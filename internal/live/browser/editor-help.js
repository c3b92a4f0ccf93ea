// The editor's help: a panel that follows the cursor, and a summary under the mouse.

/** @import { EditorState } from "@codemirror/state" */
/** @import { EditorView, Panel } from "@codemirror/view" */
/** @import { Adviser } from "./types.js" */
import { StateEffect, StateField } from "@codemirror/state";
import { hoverTooltip, keymap, showPanel } from "@codemirror/view";
import { button, html, say } from "./dom.js";

const NO_NAME = "Put the cursor on a name to read about it.";
const NO_ENGINE = "Help could not be loaded. You can still edit and run the cell.";

/** The panel follows once the cursor has rested for so many milliseconds. */
const REST = 150;

/** @type {import("@codemirror/state").StateEffectType<boolean>} */
const setOpen = StateEffect.define();

const isOpen = StateField.define({
  create: () => false,
  update: (open, { effects }) => effects.find((effect) => effect.is(setOpen))?.value ?? open,
});

/** @param {EditorView} view */
export function toggleHelp(view) {
  view.dispatch({ effects: setOpen.of(!view.state.field(isOpen)) });
  return true;
}

/** @param {Adviser} ask */
export function help(ask) {
  /** @param {EditorState} state @param {number} pos */
  const about = async (state, pos) => (await ask("help", state.sliceDoc(0, pos), state.sliceDoc(pos)))?.help;
  const make = (/** @type {EditorView} */ view) => panel(view, about);
  return [
    isOpen,
    showPanel.from(isOpen, (open) => (open ? make : null)),
    keymap.of([
      { key: "F1", run: toggleHelp },
      { key: "Escape", run: (view) => view.state.field(isOpen) && toggleHelp(view) },
    ]),
    hoverTooltip(
      async ({ state }, pos) => {
        // A tap also counts as a move of the mouse.
        const word = matchMedia("(hover: hover)").matches && state.wordAt(pos);
        const text = word && (await about(state, pos));
        return text ? { pos: word.from, end: word.to, create: () => ({ dom: summary(text) }) } : null;
      },
      { hoverTime: 600, hideOnChange: true },
    ),
  ];
}

/** Returns the declaration and the first paragraph of a text of help. @param {string} text */
export function summary(text) {
  return html("div", { class: "live-summary" }, ...paragraphs(text).slice(0, 2));
}

/** The first is the declaration, and an indented one is code. @param {string} text */
function paragraphs(text) {
  return text.split("\n\n").map((part, i) => {
    const isCode = i === 0 || /^(\t| {4})/.test(part);
    return isCode
      ? html(
          "div",
          { class: "live-help-code" },
          ...part.split("\n").map((line) => html("div", {}, line.replace(/^(\t| {4})/, ""))),
        )
      : html("p", {}, part);
  });
}

/** @param {EditorView} view @param {(state: EditorState, pos: number) => Promise<string | undefined>} about @returns {Panel} */
function panel(view, about) {
  const text = html(
    "div",
    { class: "live-help-text", role: "status", "aria-label": "Help", tabindex: 0 },
    "Loading…",
  );
  const close = () => {
    toggleHelp(view);
    view.focus();
  };
  const dom = html("div", { class: "live-help" }, text, button("Close", close));
  dom.addEventListener("keydown", (event) => event.key === "Escape" && close());
  /** @type {string | undefined | null} */
  let shown = null;
  let timer = 0;
  const follow = async () => {
    const help = await about(view.state, view.state.selection.main.head); // answers come in order
    if (help === shown) return;
    shown = help;
    if (help) text.replaceChildren(...paragraphs(help));
    else say(text, help === undefined ? NO_ENGINE : NO_NAME);
    text.scrollTop = 0;
  };
  return {
    dom,
    mount: follow,
    update({ docChanged, selectionSet }) {
      if (!docChanged && !selectionSet) return;
      clearTimeout(timer);
      timer = setTimeout(follow, REST);
    },
    destroy: () => clearTimeout(timer),
  };
}
