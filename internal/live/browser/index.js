// The script of the index: it shows which of each page's exercises are done, and how many questions are answered.

import { askWhoseWork } from "./desks.js";
import { html } from "./dom.js";
import { describeProgress } from "./progress.js";
import { readShelves } from "./shelves.js";
import { folder, parseItem, Store } from "./store.js";

/**
 * By page, the editions of its exercises, with "" for one that no page can check, and of its questions that have points.
 * @type {Record<string, {exercises?: string[], questions?: string[]}>}
 */
const editions = JSON.parse(document.getElementById("knightbook-exercises")?.textContent ?? "{}");

/** Returns what is stored for a page at this address, or else the latest work, which it may copy. @param {Store} store */
function itemsOf(store) {
  const own = [...store.read().values()].map(parseItem).filter((item) => item?.address === folder());
  const shelves = readShelves(store);
  if (own.length > 0 || shelves.some(({ address }) => address === folder())) return own;
  return [...(shelves.at(0)?.items.values() ?? [])];
}

function show() {
  for (const link of document.querySelectorAll("nav.listing ol a[href]")) {
    const page = decodeURIComponent(link.getAttribute("href") ?? "").replace(/^\.\/|\.html$/g, "");
    const entry = link.closest("li");
    if (!entry || !Object.hasOwn(editions, page)) continue;
    const done = itemsOf(new Store(page)).map((item) => item?.run?.done);
    const { exercises = [], questions = [] } = editions[page];
    const answered = questions.map((edition) => done.includes(edition));
    const solved = exercises.map((edition) => (edition ? done.includes(edition) : undefined));
    entry.querySelector(".live-badge")?.remove();
    const all = [...solved, ...answered];
    const kind = all.includes(false) ? "live-badge" : "live-badge live-solved";
    if (all.includes(true)) entry.append(html("span", { class: kind }, describeProgress(solved, answered)));
  }
}

// The Back button may bring the page back without running its scripts again.
addEventListener("pageshow", show);
addEventListener("storage", show);
askWhoseWork();
