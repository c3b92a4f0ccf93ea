// Where a formula begins and ends. The rule is stated in package mathtext, and a
// test holds this copy of it to that one.

/**
 * @typedef {object} Piece
 * @property {"words" | "dollar" | "inline" | "display"} kind
 * @property {string} typed
 * @property {string} [tex] a formula without its delimiters
 */

const MAX_PASSED = 250;
const BEGIN = "\\begin{";
const BLANK_LINE = /\n[ \t\r]*\n/y;

/** Returns the piece that a text begins with. @param {string} text @param {boolean} markdown @returns {Piece} */
export function first(text, markdown) {
  const slash = markdown ? "\\\\" : "\\";
  /** @param {string} opener @param {string} closer @param {"inline" | "display"} kind */
  const formula = (opener, closer, kind) => {
    const end = closing(text, opener, closer, markdown);
    if (end < 0) return undefined;
    const typed = text.slice(0, end + closer.length);
    return { kind, typed, tex: opener.startsWith(BEGIN) ? typed : text.slice(opener.length, end) };
  };
  const name = /^\\begin\{([a-zA-Z*]+)\}/.exec(text)?.[1];
  /** @type {Piece | undefined} */
  let piece;
  if (text.startsWith("\\$") || text.startsWith(`${slash}$`)) {
    piece = { kind: "dollar", typed: text.slice(0, text.indexOf("$") + 1) };
  } else if (text.startsWith("$$")) piece = formula("$$", "$$", "display");
  else if (/^\$\S/.test(text)) {
    const found = formula("$", "$", "inline");
    const endsInSpace = /[ \t\r\n]$/.test(found?.tex.replace(/\\./gs, "x") ?? "");
    if (found && !endsInSpace && !/\d/.test(text.charAt(found.typed.length))) piece = found;
  } else if (text.startsWith(`${slash}(`)) piece = formula(`${slash}(`, `${slash})`, "inline");
  else if (text.startsWith(`${slash}[`)) piece = formula(`${slash}[`, `${slash}]`, "display");
  else if (name) piece = formula(`${BEGIN}${name}}`, `\\end{${name}}`, "display");
  if (piece) return piece;

  let end = skip(text, 0, markdown);
  while (end < text.length && !"$\\`<\n".includes(text[end])) end++;
  return { kind: "words", typed: text.slice(0, end) };
}

/**
 * Returns the place of the closer for the opener that a text begins with, or -1.
 * @param {string} text @param {string} opener @param {string} closer @param {boolean} markdown
 */
function closing(text, opener, closer, markdown) {
  if (text.startsWith(closer, opener.length)) return -1;
  let [hidden, braces, nested, passed] = [-1, 0, 0, 0];
  for (let i = opener.length; i < text.length && passed < MAX_PASSED; ) {
    let next = i + 1;
    if (text.startsWith(closer, i)) {
      if (nested > 0) nested--;
      else if (braces === 0) return i;
      else if (hidden < 0) hidden = i;
      passed++;
    } else if (text.startsWith(BEGIN, i) || text.startsWith(opener, i)) {
      if (opener.startsWith(BEGIN) && text.startsWith(opener, i)) nested++;
      passed++;
      next = skip(text, i, markdown);
    } else if (atBlankLine(text, i)) break;
    else if (markdown && braces === 0 && (text.startsWith("</", i) || text.startsWith("<code>", i))) break;
    else if (text[i] === "{") braces++;
    else if (text[i] === "}") braces = Math.max(0, braces - 1);
    else if (text[i] === "\\" || braces === 0) next = skip(text, i, markdown);
    i = next;
  }
  return hidden;
}

/**
 * Returns the place after the escape, code span or character at i.
 * @param {string} text @param {number} i @param {boolean} markdown
 */
function skip(text, i, markdown) {
  if (text[i] === "\\" && i + 1 < text.length && text[i + 1] !== "\n") return i + 2;
  if (!markdown || text[i] !== "`") return i + 1;
  const opening = backticks(text, i);
  for (let at = i + opening; at < text.length && !atBlankLine(text, at); ) {
    const run = backticks(text, at);
    if (run === opening) return at + run;
    at += Math.max(run, 1);
  }
  return i + opening;
}

/** @param {string} text @param {number} i */
function backticks(text, i) {
  let count = 0;
  while (text[i + count] === "`") count++;
  return count;
}

/** @param {string} text @param {number} i */
function atBlankLine(text, i) {
  BLANK_LINE.lastIndex = i;
  return text[i] === "\n" && BLANK_LINE.test(text);
}
