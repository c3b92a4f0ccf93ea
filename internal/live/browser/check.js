// Finds an exercise's published check, and tells whether a reader's text still has it.

import { declaredNames, mainOffset, PROMPT, plainCode, splitStatements, usesName } from "./code.js";

/**
 * Returns the cell to run after a text, so that the exercise's published check runs. That
 * is "" if the text has the check itself, and undefined if the exercise has none.
 * @param {string} published @param {string} source
 */
export function missingCheck(published, source) {
  const [theirs, own] = [published, source].map(mainOf);
  if (!theirs) return undefined;
  if (plainCode(own) === plainCode(theirs)) return "";
  if (declaredNames(published).length > 0 && !theirs.includes(PROMPT)) return theirs;

  // The answer goes among the statements, so the published checks follow the reader's.
  const [[opening, ...statements], [, ...written]] = [theirs, own].map(splitStatements);
  const calls = statements.filter(usesExercise);
  const checks = calls.length > 0 ? calls : statements.slice(-1);
  const isCheck = (/** @type {string} */ s) => usesExercise(s) || checks.some((check) => stands(check, s));
  const kept = written.filter(isCheck);
  const intact = kept.length === checks.length && checks.every((check, i) => stands(check, kept[i]));
  if (intact && checks.length > 0) return "";
  const answer = written.filter((statement) => !isCheck(statement));
  return [opening, ...answer, ...checks.map((check) => kept.find((s) => stands(check, s)) ?? check)].join(
    "\n",
  );
}

/** Returns what a cell runs: all from its %% line, else its function main, else "". @param {string} source */
function mainOf(source) {
  const isMain = (/** @type {string} */ statement) => plainCode(statement).startsWith("func main (");
  return source.slice(mainOffset(source)) || (splitStatements(source).find(isMain) ?? "");
}

/** @param {string} statement */
const usesExercise = (statement) => usesName(statement, "exercise");

/**
 * Reports whether a statement is a published check, but for the answer in it. That is
 * what stands at its prompt, or the argument of a check that package exercise has ready.
 * @param {string} check @param {string} statement
 */
function stands(check, statement) {
  const code = plainCode(statement);
  const ready = /^exercise \. (?!Check )\w+ \(/.exec(plainCode(check))?.[0];
  if (ready) return code.startsWith(ready);
  const prompt = check.indexOf(PROMPT);
  if (prompt < 0 || !usesExercise(check.slice(0, prompt))) return code === plainCode(check);
  const [before, after] = [check.slice(0, prompt), check.slice(prompt).replace(/.*/, "")].map(plainCode);
  return code.startsWith(before) && code.endsWith(after);
}
