// Finds an exercise's published check, and tells whether a reader's text still has it.

import { declaredNames, mainOffset, PROMPT, plainCode, splitStatements, usesName } from "./code.js";

/**
 * Returns the cell to run after a text, so that the exercise's published check runs. That
 * is "" if the text has the check itself, and undefined if the exercise has none.
 * @param {string} published @param {string} source
 * @param {string[]} [others] the other exercises whose checks the text has
 */
export function missingCheck(published, source, others = []) {
  const [theirs, own] = [published, source].map(mainOf);
  if (!theirs) return undefined;
  if (plainCode(own) === plainCode(theirs)) return "";
  const [[opening, ...statements], [, ...written]] = [theirs, own].map(statementsOf);
  const checks = checksAmong(statements);
  const isPublished = (/** @type {string} */ s) => checks.some((check) => stands(check, s));
  const isCheck = (/** @type {string} */ s) => usesExercise(s) || isPublished(s);

  if (declaredNames(published).length > 0 && !theirs.includes(PROMPT)) {
    const at = written.some(isPublished) ? written.findLastIndex(isPublished) : written.findIndex(isCheck);
    const above = written.slice(0, Math.max(at, 0)).filter((statement) => !isCheck(statement));
    const setUp = ownSetUp(above, [theirs, ...others.map(mainOf)].flatMap(statementsOf));
    // In a block of its own, it can neither reach the check's variables nor shadow a name.
    return setUp.length > 0 ? [opening, "{", ...setUp, "}", ...statements].join("\n") : theirs;
  }

  // The answer goes among the statements, so the published checks follow the reader's.
  const kept = written.filter(isCheck);
  const intact = kept.length === checks.length && checks.every((check, i) => stands(check, kept[i]));
  if (intact && checks.length > 0) return "";
  const answer = written.filter((statement) => !isCheck(statement));
  return [opening, ...answer, ...checks.map((check) => kept.find((s) => stands(check, s)) ?? check)].join(
    "\n",
  );
}

/** Returns the statements that make an exercise's check. @param {string} published */
export function checksOf(published) {
  return checksAmong(statementsOf(mainOf(published)).slice(1));
}

/** Returns for each of some exercises whether a text runs its check. @param {string} source @param {string[][]} exercises as checksOf gives them */
export function holdsChecks(source, exercises) {
  const written = statementsOf(mainOf(source)).slice(1);
  return exercises.map(
    (checks) => checks.length > 0 && checks.every((check) => written.some((s) => stands(check, s))),
  );
}

/** @param {string[]} statements the published ones */
function checksAmong(statements) {
  const calls = statements.filter(usesExercise);
  return calls.length > 0 ? calls : statements.slice(-1);
}

/**
 * Returns the statements that are the reader's own, with copies of the published declarations that they use.
 * @param {string[]} written @param {string[]} published
 */
function ownSetUp(written, published) {
  const theirs = new Set(published.map(plainCode));
  /** @type {string[]} */
  const kept = [];
  const isUsed = (/** @type {string} */ name) => kept.some((later) => usesName(later, name));
  for (const statement of written.toReversed()) {
    const names = [...variablesOf(statement), ...declaredNames(statement)];
    if (!theirs.has(plainCode(statement)) || names.some(isUsed)) kept.unshift(statement);
  }
  // A variable's only use may have been in the reader's check.
  return [...kept, ...new Set(kept.flatMap(variablesOf).map((name) => `_ = ${name}`))];
}

/** Returns the variables that a statement declares. @param {string} statement */
function variablesOf(statement) {
  const code = plainCode(statement);
  if (code.startsWith("var ")) return declaredNames(statement);
  const names = /^(\S+(?: , \S+)*) : = /.exec(code)?.[1].split(" , ") ?? [];
  return names.filter((name) => name !== "_");
}

/** Returns a %% line, and then the statements that a main runs. @param {string} main as mainOf gives it */
function statementsOf(main) {
  const body = /^func main\(\) *\{\s*(.*)\}/ms.exec(main)?.[1];
  return splitStatements(body === undefined || mainOffset(main) === 0 ? main : `%%\n${body}`);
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
