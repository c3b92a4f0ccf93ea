// The editor's list of what may stand at the cursor.

/** @import { CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { EditorView } from "@codemirror/view" */
/** @import { Adviser } from "./types.js" */
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionKeymap,
  currentCompletions,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { summary } from "./editor-help.js";

const WORD = /[\p{L}\p{Nd}_]*$/u;

/** The list opens by itself within a name, and after a dot that is not part of a number or of "...". */
const INVITING = /(?<![\p{L}\p{Nd}_])[\p{L}_][\p{L}\p{Nd}_]*\.?$|[)\]}]\.$/u;

/** @param {string} text @param {string} start */
const begins = (text, start) => text.toLowerCase().startsWith(start.toLowerCase());

/** @param {Adviser} ask */
export function suggestions(ask) {
  const keys = [
    { key: "Enter", run: acceptIfNew },
    { key: "Tab", run: acceptIfNew },
    { key: "Escape", run: close },
    ...completionKeymap.filter(({ key }) => key !== "Enter" && key !== "Escape"),
  ];
  return [
    autocompletion({
      override: [(context) => suggest(ask, context)],
      activateOnTypingDelay: 0,
      updateSyncTime: 0,
      filterStrict: true,
      icons: false,
      defaultKeymap: false,
    }),
    Prec.highest(keymap.of(keys)),
  ];
}

/** @param {Adviser} ask @param {CompletionContext} context @returns {Promise<CompletionResult | null>} */
async function suggest(ask, context) {
  const { state, pos } = context;
  if (!context.explicit && !INVITING.test(state.sliceDoc(state.doc.lineAt(pos).from, pos))) return null;
  const [before, after] = [state.sliceDoc(0, pos), state.sliceDoc(pos)];
  const advice = await ask("complete", before, after, () => !context.aborted);
  // After a late null, CodeMirror would not ask about the keys that were typed meanwhile.
  const none = { from: pos, options: [] };
  if (!advice?.candidates) return none;
  const { word, candidates } = advice;
  const from = pos - word.length;
  /** @param {string} typed */
  const hasNews = (typed) => candidates.some(({ Text }) => Text !== typed && begins(Text, typed));
  if (!context.explicit && !hasNews(word)) return none;
  return {
    from,
    options: candidates.map(({ Text, Signature }) => ({
      label: Text,
      detail: Signature,
      info: async () => {
        const help = (await ask("help", before.slice(0, from) + Text, ` ${after}`))?.help;
        return help ? summary(help) : null;
      },
    })),
    // A longer word only narrows the list. Once none is left the engine may know others, as in a struct's literal.
    validFor: (typed) => begins(typed, word) && hasNews(typed),
  };
}

/** A key that would only accept the word that stands there keeps its usual meaning. @param {EditorView} view */
function acceptIfNew(view) {
  const { doc, selection } = view.state;
  const { head } = selection.main;
  const typed = WORD.exec(doc.sliceString(doc.lineAt(head).from, head))?.[0];
  return selectedCompletion(view.state)?.label !== typed && acceptCompletion(view);
}

/** Escape is used up only by a list that the reader can see. @param {EditorView} view */
function close(view) {
  const shown = currentCompletions(view.state).length > 0;
  closeCompletion(view);
  return shown;
}
