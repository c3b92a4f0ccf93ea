// Keys that the editor takes otherwise than as they are typed.

/** @import { EditorState } from "@codemirror/state" */
import { syntaxTree } from "@codemirror/language";
import { EditorView } from "@codemirror/view";

/** A phone's keyboard curls quotes, which Go does not take. */
export const straightQuotes = EditorView.inputHandler.of((view, from, to, typed) => {
  const straight = { "“": '"', "”": '"', "„": '"', "‘": "'", "’": "'" }[typed];
  if (!straight || !matchMedia("(pointer: coarse)").matches) return false;
  view.dispatch({
    changes: { from, to, insert: straight },
    selection: { anchor: from + 1 },
    userEvent: "input.type",
  });
  return true;
});

/** The editor closes each brace by itself. One that is typed on the blank line above takes its place. */
export const oneClosingBrace = EditorView.inputHandler.of((view, from, to, typed) => {
  const { state } = view;
  const line = state.doc.lineAt(from);
  if (typed !== "}" || from !== to || line.text.trim()) return false;
  const closing = /^\n[ \t]*\}/.exec(state.sliceDoc(line.to))?.[0];
  if (!closing || countUnclosed(state) !== 0) return false;
  view.dispatch({
    changes: { from: line.from, to: line.to + 1 },
    selection: { anchor: line.from + closing.length - 1 },
    userEvent: "input.type",
  });
  return true;
});

/** @param {EditorState} state */
function countUnclosed(state) {
  let count = 0;
  syntaxTree(state).iterate({
    enter({ name }) {
      count += Number(name === "{") - Number(name === "}");
    },
  });
  return count;
}
