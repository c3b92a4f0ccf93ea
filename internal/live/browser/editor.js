// The editor, which is a script of its own beside the pages. Its exports are the global knightbookEditor.

/** @import { Adviser, Place } from "./types.js" */
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, undo } from "@codemirror/commands";
import { goLanguage } from "@codemirror/lang-go";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  Language,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { Parser } from "@lezer/common";
import { tags } from "@lezer/highlight";
import { html } from "./dom.js";
import { help, toggleHelp } from "./editor-help.js";
import { suggestions } from "./editor-suggestions.js";
import { oneClosingBracket, straightQuotes } from "./editor-typing.js";

/** Go's parser, to which the special lines look like comments. */
class CellParser extends Parser {
  /** @param {import("@lezer/common").Input} input */
  createParse(input) {
    return goLanguage.parser.startParse(input.read(0, input.length).replace(/^[%!]./gm, "//"));
  }
}

/** The classes are those of the published code. */
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "hl-keyword" },
  { tag: tags.typeName, class: "hl-type" },
  {
    tag: [tags.variableName, tags.propertyName, tags.definition(tags.variableName)].map(tags.function),
    class: "hl-function",
  },
  { tag: [tags.string, tags.character], class: "hl-string" },
  { tag: tags.number, class: "hl-number" },
  { tag: tags.comment, class: "hl-comment" },
]);

/** Marks a change that the reader did not type. @type {import("@codemirror/state").AnnotationType<boolean>} */
const fromPage = Annotation.define();

/** @type {import("@codemirror/state").StateEffectType<Place[]>} */
const setErrors = StateEffect.define();

/** The marks of errors, which move with the text until the next run. */
const errors = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const places = effects.find((effect) => effect.is(setErrors))?.value;
    return places
      ? Decoration.set(
          places.flatMap((/** @type {Place} */ place) => mark(place, newDoc)),
          true,
        )
      : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** @param {Place} place @param {import("@codemirror/state").Text} doc */
function mark({ line, column, text }, doc) {
  if (line > doc.lines) return [];
  const { from, text: code } = doc.line(line);
  const marks = [Decoration.line({ class: "live-error-line", attributes: { title: text } }).range(from)];
  const before = new TextDecoder().decode(new TextEncoder().encode(code).subarray(0, column - 1)).length;
  const word = column > 0 && /^([\p{L}\p{N}_]+|\S)/u.exec(code.slice(before));
  if (word)
    marks.push(Decoration.mark({ class: "live-error" }).range(from + before, from + before + word[0].length));
  return marks;
}

/** Returns one change that leaves the texts' common ends alone, and with them the cursor. @param {string} old @param {string} text */
function difference(old, text) {
  const most = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (from + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

let editors = 0;

export class Editor {
  #hint = html(
    "p",
    { class: "live-hint", id: `live-hint-${++editors}` },
    "Shift-Enter runs the cell. Ctrl-Space suggests. Tab indents. Escape leaves the editor.",
  );
  root = html("div", { class: "live-editor" }, this.#hint);
  #view;
  /** @type {Place[]} */
  #marks = [];

  /**
   * @param {string} text
   * @param {number[]} selection its start and end
   * @param {string} label
   * @param {{changed: (text: string) => void, focused: () => void, ask: Adviser, run: () => void, leave: () => void}} on
   */
  constructor(text, selection, label, on) {
    /** @param {() => void} act */
    const command = (act) => () => {
      act();
      return true;
    };
    const extensions = [
      new Language(goLanguage.data, new CellParser(), [], "go"),
      syntaxHighlighting(colours),
      indentUnit.of("\t"),
      EditorState.tabSize.of(4),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      errors,
      suggestions(on.ask),
      help(on.ask),
      EditorView.lineWrapping,
      keymap.of([
        { key: "Shift-Enter", run: command(on.run) },
        { key: "Mod-Enter", run: command(on.run) },
        { key: "Escape", run: command(on.leave) },
        { key: "Tab", run: indentMore, shift: indentLess },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": label,
        "aria-describedby": this.#hint.id,
        tabindex: "0",
      }),
      EditorView.domEventObservers({ focus: () => on.focused() }),
      straightQuotes,
      oneClosingBracket,
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((t) => t.annotation(fromPage))) on.changed(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ doc: text, extensions });
    const [anchor, head = anchor] = selection.map((at) => Math.min(at, this.#view.state.doc.length));
    this.#view.dispatch({ selection: { anchor, head } });
    this.root.prepend(this.#view.dom);
  }

  get focused() {
    return this.#view.hasFocus;
  }

  undo() {
    undo(this.#view);
    this.focus();
  }

  toggleHelp() {
    toggleHelp(this.#view);
    this.focus();
  }

  focus() {
    this.#view.focus();
  }

  /** Undo takes back a change that is made here. @param {string} text @param {Place[]} marks */
  show(text, marks) {
    const shown = this.#view.state.doc.toString();
    if (text !== shown)
      this.#view.dispatch({ changes: difference(shown, text), annotations: fromPage.of(true) });
    if (marks !== this.#marks) this.#view.dispatch({ effects: setErrors.of(marks) });
    this.#marks = marks;
  }
}
