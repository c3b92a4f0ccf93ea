// Reads a cell's text without a compiler, whether or not it is valid Go.

/** A special line, a comment, a literal, a word, or any other character but a blank. */
const TOKEN =
  /\n(?:\/\/gonb:)?[%!][^\n]*|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|`[^`]*`?|"(?:\\[^\n]|[^"\\\n])*"?|'(?:\\[^\n]|[^'\\\n])*'?|[\w\u0080-\uffff]+|[^ \t\r]/g;
const MAIN_LINE = /^\n(?:\/\/gonb:)?%(?:%|main\b)/;
const WORD = /^[\w\u0080-\uffff]/;

/** Stands where a student edition has left out a solution. */
export const PROMPT = "YOUR CODE HERE";

/** A special line's token begins with the line feed before it, so the text is given one. @param {string} source */
const scan = (source) => [...`\n${source}`.matchAll(TOKEN)];

/** @param {string} token */
const isComment = (token) => token.startsWith("//") || token.startsWith("/*");

/** Returns the offset of the %% line, or the text's length if there is none. @param {string} source */
export function mainOffset(source) {
  return scan(source).find(([token]) => MAIN_LINE.test(token))?.index ?? source.length;
}

/** @param {string} source */
function aboveMain(source) {
  const tokens = scan(source);
  const main = tokens.findIndex(([token]) => MAIN_LINE.test(token));
  return main < 0 ? tokens : tokens.slice(0, main);
}

/** Returns the code without its comments and layout. @param {string} source */
export function plainCode(source) {
  return scan(source)
    .map(([token]) => token.replace(/^\n|[ \t\r]+$/g, ""))
    .filter((token) => token && !isComment(token))
    .join(" ");
}

/** @param {string} source @param {string} name */
export function usesName(source, name) {
  return scan(source).some(([token]) => token === name);
}

/** Cuts a text at each line's end that ends a statement or a special line, outside all brackets. @param {string} source */
export function splitStatements(source) {
  const pieces = [];
  let [start, depth, complete] = [0, 0, false];
  for (const { 0: token, index } of scan(source)) {
    if (token.startsWith("\n")) {
      if (depth === 0 && complete) {
        pieces.push(source.slice(start, index - 1));
        start = index;
      }
      complete = token !== "\n";
    } else if (!isComment(token)) {
      if (["(", "[", "{"].includes(token)) depth++;
      else if ([")", "]", "}"].includes(token) && depth > 0) depth--;
      complete =
        WORD.test(token) || /^[)\]}"'`;]/.test(token) || ["++", "--"].includes(source[index - 2] + token);
    }
  }
  return [...pieces, source.slice(start)].filter(plainCode);
}

/** Returns the names declared above the %% line, a method's as "Type.name". @param {string} source */
export function declaredNames(source) {
  const tokens = aboveMain(source)
    .map(([token]) => (token.startsWith("\n") ? "\n" : token))
    .filter((token) => !isComment(token));
  const names = statements(tokens).flatMap(([keyword, ...rest]) => {
    if (keyword === "func") return [functionName(rest)];
    if (!["const", "type", "var"].includes(keyword)) return [];
    return (rest[0] === "(" ? statements(rest.slice(1, -1)) : [rest]).flatMap(leadingNames);
  });
  return [...new Set(names)].filter((name) => WORD.test(name) && !["_", "init", "main"].includes(name));
}

/** Splits tokens where Go ends a statement, outside all brackets. @param {string[]} tokens */
function statements(tokens) {
  /** @type {string[][]} */
  const all = [[]];
  let depth = 0;
  for (const token of tokens) {
    const current = all[all.length - 1];
    const last = current[current.length - 1] ?? "";
    if (depth === 0 && (token === ";" || (token === "\n" && (WORD.test(last) || /^[)\]}"'`]/.test(last))))) {
      all.push([]);
    } else if (depth > 0 || token !== "\n") current.push(token);
    if (["(", "[", "{"].includes(token)) depth++;
    else if ([")", "]", "}"].includes(token) && depth > 0) depth--;
  }
  return all;
}

/** @param {string[]} tokens those after "func" */
function functionName(tokens) {
  if (tokens[0] !== "(") return tokens[0] ?? "";
  const close = tokens.indexOf(")");
  const receiver = tokens.findIndex((token) => token === "[" || token === ")") - 1;
  return close < 0 || close + 1 === tokens.length ? "" : `${tokens[receiver]}.${tokens[close + 1]}`;
}

/** Returns the a and b of "a, b = 1, 2". @param {string[]} tokens */
function leadingNames(tokens) {
  const names = tokens.slice(0, 1);
  for (let i = 2; i < tokens.length && tokens[i - 1] === ","; i += 2) names.push(tokens[i]);
  return names;
}

/**
 * Returns the start and end of what an exercise's answer replaces: the comment with the
 * prompt, else nothing, at the end of the last statement of the last declaration.
 * @param {string} source
 */
export function answerRange(source) {
  const prompt = scan(source).find(([token]) => isComment(token) && token.includes(PROMPT));
  if (prompt) return [prompt.index - 1, prompt.index - 1 + prompt[0].length];
  const tokens = aboveMain(source).filter(([token]) => !token.startsWith("\n") && !isComment(token));
  if (tokens.at(-1)?.[0] === "}") tokens.pop();
  const last = tokens.at(-1);
  const end = last ? last.index - 1 + last[0].length : source.length;
  return [end, end];
}
