// Moves settings between the address, the form and the Go program, which reads
// and checks them. The form always holds the latest wishes of the reader.

/** @import { Message } from "./types.js" */
import { byId, control, offerCopy, showAnswer } from "./answer.js";
import { watchBoard } from "./board.js";

const main = byId("playground");
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const program = knightbookGo.compile(JSON.parse(byId("program").textContent ?? ""));
const runner = new knightbookGo.Runner();

/** The last settings that the program accepted. */
let settings = { tab: "", reach: 0, fields: /** @type {Record<string, string>} */ ({}) };
/** Whether the question came from the address bar, and whether it replaces one that was refused. */
let source = /** @type {"address" | "fallback" | "page"} */ ("address");
/** What the form held when the question was asked. A control that differs from it is being typed in. */
let asked = /** @type {Record<string, string>} */ ({});
let running = new AbortController();
/** Whether Back should undo the change that is being worked on. */
let undoable = false;
/** Presses of "Next seed" that wait for the program to read the seed that was typed. */
let reseeds = 0n;
let addressTimer = 0;

/** @param {string} address @param {typeof source} from @param {string[]} args */
async function ask(address, from, args = []) {
  source = from;
  clearTimeout(addressTimer);
  setState("busy");
  progress.removeAttribute("value");
  if (from !== "fallback") byId("problem").replaceChildren();
  running.abort();
  running = new AbortController();
  const { signal } = running;
  try {
    const ending = await runner.run(
      await program,
      { stdin: address, args },
      (output) => "display" in output && hear(/** @type {Message} */ (output.display)),
      signal,
    );
    if (ending.status !== 0 && !signal.aborted) throw new Error(ending.message ?? "its program failed");
  } catch (error) {
    source = "page";
    refuse(`The playground could not run: ${error instanceof Error ? error.message : error}`);
  }
}

/** @param {"busy" | "done" | "refused"} state */
function setState(state) {
  main.dataset.state = state;
  byId("answer").ariaBusy = String(state === "busy");
}

/** @param {boolean} continued whether this goes on with the last change, as a drag does */
function askForm(continued = false) {
  undoable ||= !continued;
  asked = Object.fromEntries(Object.keys(settings.fields).map((name) => [name, control(name).value]));
  const pairs = Object.entries(asked).map(
    ([name, value]) => `${name}=${value.replace(/[%&]/g, encodeURIComponent)}`,
  );
  const { board } = settings.fields;
  ask(`${settings.tab}?${pairs.join("&")}`, "page", asked.board === board ? [] : [board]);
}

/** @param {Message} message */
function hear(message) {
  if (message.id === "settings") showSettings(message);
  if (message.id === "progress") progress.value = message.share;
  if (message.id === "answer") {
    showAnswer(message.answer);
    setState("done");
  }
  if (message.id === "error") refuse(message.text);
}

/** @param {string} reason */
function refuse(reason) {
  reseeds = 0n;
  if (source === "address" && location.hash.length > 1) {
    byId("problem").textContent =
      `This address cannot be used: ${reason}. The usual settings are shown instead.`;
    ask(location.hash.startsWith("#walks") ? "walks" : "paths", "fallback");
    return;
  }
  // The program names a setting as the address does; the form has other words for three.
  const labels = /** @type {Record<string, string>} */ ({ from: "Start", to: "Target", block: "Walls" });
  byId("problem").textContent = `No answer. ${reason.replace(/^\w+(?=:)/, (name) => labels[name] ?? name)}.`;
  byId("answer").hidden = true;
  setState("refused");
}

/** @param {Message & {id: "settings"}} message */
function showSettings({ tab, fields, address, reach }) {
  if (tab !== settings.tab) byId("answer").hidden = true;
  for (const [name, value] of Object.entries(fields)) {
    const input = control(name);
    if (input instanceof HTMLSelectElement && ![...input.options].some((option) => option.value === value)) {
      input.add(new Option(value, value));
    }
    const typing = source === "page" && input.value !== asked[name];
    if (!typing && input.value !== value) input.value = value;
  }
  settings = { tab, reach, fields };
  main.dataset.tab = tab;
  for (const link of byId("tabs").querySelectorAll("a")) {
    const current = link.hash.startsWith(`#${tab}`);
    link.ariaCurrent = current ? "page" : null;
    if (current) link.setAttribute("href", `#${address}`); // so that coming back to a tab finds it as it was left
  }
  if (reseeds > 0) nextSeed(0n);
  // Browsers refuse a page that changes its address too often, as a drag would.
  else if (source === "page") addressTimer = setTimeout(() => showAddress(`#${address}`), undoable ? 0 : 300);
}

/** @param {string} hash */
function showAddress(hash) {
  if (hash !== location.hash) history[undoable ? "pushState" : "replaceState"](null, "", hash);
  undoable = false;
}

/** @param {bigint} presses */
function nextSeed(presses) {
  reseeds += presses;
  const seed = control("seed");
  if (/^-?\d+$/.test(seed.value)) [seed.value, reseeds] = [String(BigInt(seed.value) + reseeds), 0n];
  askForm();
}

/** Moves settings that follow a ? without a # to where they belong. */
function adoptQuery() {
  const words = location.search.split(/[?&]/).filter((word) => word && !/^(utm_|\w+clid=|_xsrf=)/.test(word));
  if (words.length === 0) return;
  const [named, ...rest] = location.hash.slice(1).split("?");
  const tab = words.find((word) => word === "paths" || word === "walks");
  const pairs = [...words.filter((word) => word !== tab), ...rest];
  const walking = pairs.some((pair) => /^(trials|turns|seed|method|edge)=/.test(pair));
  const hash = `#${named || tab || (walking ? "walks" : "paths")}?${pairs.join("&")}`;
  history.replaceState(null, "", location.pathname + hash);
}

byId("settings").addEventListener("change", (event) => {
  if (/** @type {HTMLInputElement} */ (event.target).name !== "tool") askForm();
});
byId("settings").addEventListener("submit", (event) => event.preventDefault());
watchBoard(() => (settings.tab === "paths" ? settings.reach : 0), askForm);
byId("clear").addEventListener("click", () => {
  control("block").value = "";
  askForm();
});
byId("reseed").addEventListener("click", () => nextSeed(1n));
for (const button of main.querySelectorAll("button")) if (button.dataset.copy) offerCopy(button);
addEventListener("hashchange", () => ask(location.hash, "address"));
runner.warm();
adoptQuery();
ask(location.hash, "address");
