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

/** @type {Record<string, string | undefined>} */
const OPENING = { "}": "{", ")": "(" };

/** The editor closes each bracket by itself. Typing the one that comes next steps over it, if another would be too many. */
export const oneClosingBracket = EditorView.inputHandler.of((view, from, to, typed) => {
  const { state } = view;
  const opening = OPENING[typed];
  if (!opening || from !== to) return false;
  const line = state.doc.lineAt(from);
  const isBlank = !line.text.trim(); // then the line goes, and the bracket is on the next
  const gap = isBlank ? (/^\n[ \t]*/.exec(state.sliceDoc(line.to))?.[0].length ?? 0) : 0;
  const at = isBlank ? line.to + gap : from;
  const isBracket = syntaxTree(state).resolveInner(at, 1).name === typed; // and no part of a string
  if (!isBracket || count(state, opening) !== count(state, typed)) return false;
  const changes = state.changes(isBlank ? { from: line.from, to: line.to + 1 } : []);
  view.dispatch({ changes, selection: { anchor: changes.mapPos(at + 1) }, userEvent: "input.type" });
  return true;
});

/** @param {EditorState} state @param {string} token */
function count(state, token) {
  let found = 0;
  syntaxTree(state).iterate({
    enter({ name }) {
      if (name === token) found++;
    },
  });
  return found;
}
