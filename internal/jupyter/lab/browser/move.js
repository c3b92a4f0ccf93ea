// Runs a cell with the values that the reader has chosen.

/** @import { CellWidget, Kernel, Message, Reply } from "./types.js" */

/** The old outputs stay until the run ends, so that nothing flickers, but for at most so many milliseconds. */
const PATIENCE = 2000;

/**
 * The values go with the request, so no other cell can get them. Our kernel heeds them, also where GoNB runs behind it.
 * @param {Kernel} kernel @param {CellWidget} cell @param {Map<string, number>} values
 * @param {{wanted: () => boolean, replace: (change: () => void) => void}} outputs replace is to call change, which puts the new ones in
 * @returns {Promise<Reply>}
 */
export async function runWith(kernel, cell, values, { wanted, replace }) {
  const { model, outputArea } = cell;
  const future = kernel.requestExecute({ code: model.sharedModel.getSource(), stop_on_error: false }, false, {
    cellId: model.id,
    knightbookInputs: Object.fromEntries(values),
  });
  /** @type {Message[]} */
  const held = [];
  let shown = false;
  let timer = 0;
  // From here on, JupyterLab treats the run as one of its own.
  const show = () => {
    if (shown || !wanted()) return;
    shown = true;
    replace(() => {
      model.clearExecution();
      model.executionState = "running";
      outputArea.future = future;
      for (const message of held) future.onIOPub(message);
    });
  };
  future.onIOPub = (message) => {
    held.push(message);
    if (message.header.msg_type === "execute_input") timer = setTimeout(show, PATIENCE);
  };
  future.onStdin = (message) => {
    show();
    if (shown) future.onStdin(message);
  };

  /** @type {Reply} */
  const reply = await future.done.then(
    ({ content }) => content,
    () => ({ status: "aborted" }), // the kernel was restarted, or the reader ran the cell
  );
  clearTimeout(timer);
  if (reply.execution_count) show();
  if (!shown) future.dispose();
  else if (wanted()) [model.executionCount, model.executionState] = [reply.execution_count ?? null, "idle"];
  return reply;
}
