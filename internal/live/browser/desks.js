// After the host has emptied its storage, asks the reader whether any of the earlier work is theirs.

import { button, html, messageOf, say } from "./dom.js";
import { hasLostDesk, ownDesk, readSpares, sitAt } from "./spare.js";
import { pageOfText } from "./store.js";

/** The item of localStorage that is there once the reader has answered. It names the desk that began at this sign-in. */
const ANSWERED = "knightbook-answered";

const newDesk = () => localStorage.getItem(ANSWERED) || ownDesk();

/** @typedef {{desk: string, pages: Set<string>, time: number}} Earlier */

/** Returns the desks on which someone has written, the last used first, but not the new one while it is in use. @returns {Promise<Earlier[]>} */
async function earlierDesks() {
  /** @type {Map<string, Earlier>} */
  const desks = new Map();
  for (const { desk, name, time } of await readSpares()) {
    const page = pageOfText(name);
    if (page === undefined || (desk === ownDesk() && desk === newDesk())) continue;
    const known = desks.get(desk) ?? { desk, pages: new Set(), time };
    desks.set(desk, { desk, pages: known.pages.add(page), time: Math.max(known.time, time) });
  }
  return [...desks.values()].sort((a, b) => b.time - a.time);
}

/** @param {Earlier[]} desks */
function ask(desks) {
  const failure = html("p", { class: "live-notice", role: "status" });
  /** @param {string} desk @returns {Promise<void>} */
  const choose = async (desk) => {
    try {
      localStorage.setItem(ANSWERED, newDesk());
      if (desk === ownDesk()) return dialog.close();
      sitAt(desk, await readSpares());
      location.reload();
    } catch (error) {
      say(failure, `The browser has no room for that work, and keeps it as it was: ${messageOf(error)}`);
    }
  };
  const choices = desks.map(({ desk, pages, time }) => {
    const when = new Date(time).toLocaleString("en-GB", { dateStyle: "full", timeStyle: "medium" });
    const what = html("span", {}, html("strong", {}, when), html("br"), [...pages].sort().join(", "));
    if (desk === ownDesk()) what.append(" (open now)");
    return html(
      "li",
      {},
      what,
      button("It is mine", () => choose(desk)),
    );
  });
  const refuse = button(desks.length > 1 ? "None is mine" : "It is not mine", () => choose(newDesk()));
  const dialog = html(
    "dialog",
    { class: "live-desks", "aria-labelledby": "live-desks" },
    html("h2", { id: "live-desks", tabindex: -1, autofocus: "" }, "Is this your work?"),
    html(
      "p",
      {},
      "This browser has work from before the last sign-in. Nothing is deleted, whatever you answer.",
    ),
    html("ul", {}, ...choices),
    refuse,
    failure,
  );
  addEventListener("storage", ({ key }) => key === ANSWERED && dialog.close()); // answered in another tab
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** Asks unless the reader has answered. If there is earlier work, it returns a function that asks again. */
export async function askWhoseWork() {
  const desks = ownDesk() ? await earlierDesks() : [];
  if (desks.length === 0) return undefined;
  // Storage may have been emptied in the meantime. Then the page asks once it has loaded itself again.
  if (localStorage.getItem(ANSWERED) === null && !hasLostDesk()) ask(desks);
  return () => ask(desks);
}
