// Puts an answer into a question's cell, and finds it there. It repeats answer.go of package question, which explains the rules.

/** @import { Wording } from "./types.js" */

/** @typedef {{text: string, fenced?: boolean, dropped?: boolean}} Piece */

const PROMPT = "*Your answer here.*";
const PROMPT_WORDS = /\*Your answer here\.?\*|Your answer here\.?/g;
const MARKER =
  /^\s*(\/\/|#|<!--|=)[/#=]*\s*(BEGIN|END)\s(SOLUTION|HIDDEN\s(CHECK|TESTS)|MARK\sSCHEME)\s*(-->|=*)\s*$/;
const FOLD = /^<details[^>]*>\s*<summary[^>]*>(?:(?!<\/details>)[\s\S])*<\/details>$/;

/** @param {string} text */
const unix = (text) => text.replace(/\r\n?/g, "\n");

/** @param {string} text */
export const wordsOf = (text) => [...(text.toLowerCase().match(/\p{L}+/gu) ?? [])];

/** @param {Piece} piece */
const isPlace = ({ text, fenced }) => fenced || text.search(PROMPT_WORDS) >= 0 || MARKER.test(text);

/** @param {Wording} wording @param {string} answer */
export function withAnswer({ before, after }, answer) {
  let fence = "```";
  while (answer.includes(fence)) fence += "`";
  const placed = answer.trim() ? `${fence}text\n${unix(answer)}\n${fence}` : PROMPT;
  return [before, placed, after].filter(Boolean).join("\n\n");
}

/** @param {Wording} wording @param {string} source */
export function answerIn({ before, after, model = "", computed }, source) {
  let text = unix(source);
  const fold = /BEGIN SOLUTION[\s\S]*?(<details[\s\S]*?<\/details>)/.exec(text)?.[1];
  if (fold && FOLD.test(model.trim()) && (computed || fold === model.trim())) text = text.replace(fold, "");
  const rest = cutStart(text.replace(/^\n+/, ""), before)?.replace(/[ \t\n]+$/, "");
  if (rest?.endsWith(after)) return answerOf(piecesOf(rest.slice(0, rest.length - after.length), ""));

  const pieces = piecesOf(text, `${before}\n${after}`);
  const backward = [...pieces].reverse();
  const [above, below] = [dropSame(pieces, before), dropSame(backward, after)];
  const withRewording = answerOf(pieces);
  dropReworded(pieces, above, true);
  dropReworded(backward, below, false);
  return answerOf(pieces) || (pieces.some(isPlace) ? "" : withRewording);
}

/** @param {string} source @param {string} own */
function piecesOf(source, own) {
  const lines = source.split("\n");
  /** @type {Piece[]} */
  const pieces = [];
  for (let i = 0; i < lines.length; i++) {
    const fence = /^(```+)text *$/.exec(lines[i])?.[1];
    const end = fence ? lines.findIndex((line, j) => j > i && line.replace(/ +$/, "") === fence) : -1;
    if (end > i && !own.includes(lines.slice(i, end + 1).join("\n"))) {
      pieces.push({ text: lines.slice(i + 1, end).join("\n"), fenced: true });
      i = end;
    } else pieces.push({ text: lines[i] });
  }
  return pieces;
}

/** @param {string} text @param {string} start */
function cutStart(text, start) {
  const rest = text.slice(start.length);
  return text.startsWith(start) && !(/[\p{L}\d]$/u.test(start) && /^[^ \t\n\f\r]/.test(rest))
    ? rest
    : undefined;
}

/** @param {Piece[]} pieces @param {string} text */
function dropSame(pieces, text) {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const missing = lines.filter((line) => {
    const rests = pieces.map((p) => (p.fenced || p.dropped ? undefined : cutStart(p.text.trim(), line)));
    const [same, longer] = [rests.indexOf(""), rests.findIndex(Boolean)];
    if (same >= 0) pieces[same].dropped = true;
    else if (longer >= 0) pieces[longer].text = rests[longer] ?? "";
    return same < 0 && longer < 0;
  });
  return { missing, anyFound: missing.length < lines.length };
}

/** @param {Piece[]} pieces @param {{missing: string[], anyFound: boolean}} side @param {boolean} isAbove */
function dropReworded(pieces, { missing, anyFound }, isAbove) {
  const place = pieces.find(isPlace);
  let [unused, left] = [wordsOf(missing.join(" ")), missing.length];
  /** @type {Piece | undefined} */
  let last;
  for (const piece of place ? pieces.slice(0, pieces.indexOf(place)) : pieces) {
    const words = wordsOf(piece.text);
    if (piece.dropped || left === 0 || words.length < 2) continue;
    const rest = [...unused];
    for (const word of words) if (rest.includes(word)) rest.splice(rest.indexOf(word), 1);
    const mustBe = place?.fenced || (place && isAbove && !anyFound && !last);
    if (mustBe || 2 * (unused.length - rest.length) >= words.length)
      [piece.dropped, last, unused, left] = [true, piece, rest, left - 1];
  }
  if (!last || !isAbove) return;
  const lastWord = ` ${missing[missing.length - 1].split(/\s+/).pop()} `;
  const at = last.text.indexOf(lastWord);
  if (at >= 0) [last.text, last.dropped] = [last.text.slice(at + lastWord.length), false];
}

/** @param {Piece[]} pieces */
function answerOf(pieces) {
  /** @type {string[][]} */
  const [parts, lines] = [[], []];
  for (const { text, fenced, dropped } of [...pieces, { text: "", dropped: true }]) {
    if (fenced || dropped) {
      const typed = lines.splice(0).join("\n").replace(PROMPT_WORDS, "").trim();
      parts.push(typed.replace(/^\*([^*]*)\*$/, "$1").trim(), fenced ? text : "");
    } else if (!MARKER.test(text)) lines.push(text);
  }
  return parts.filter((part) => part.trim()).join("\n\n");
}
