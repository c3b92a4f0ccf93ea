// The script of the index: it shows which of each page's exercises are done.

import { askWhoseWork } from "./desks.js";
import { html } from "./dom.js";
import { describeProgress } from "./progress.js";
import { readShelves } from "./shelves.js";
import { folder, parseItem, Store } from "./store.js";

/** By page, the editions of its exercises; "" for one that no page can check. @type {Record<string, string[]>} */
const exercises = JSON.parse(document.getElementById("knightbook-exercises")?.textContent ?? "{}");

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
    if (!entry || !Object.hasOwn(exercises, page)) continue;
    const done = itemsOf(new Store(page)).map((item) => item?.run?.done);
    const solved = exercises[page].map((edition) => (edition ? done.includes(edition) : undefined));
    entry.querySelector(".live-badge")?.remove();
    const kind = solved.includes(false) ? "live-badge" : "live-badge live-solved";
    if (solved.includes(true)) entry.append(html("span", { class: kind }, describeProgress(solved)));
  }
}

// The Back button may bring the page back without running its scripts again.
addEventListener("pageshow", show);
addEventListener("storage", show);
askWhoseWork();
