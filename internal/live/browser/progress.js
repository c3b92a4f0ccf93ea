/**
 * Says how many exercises are done, and how many questions are answered. It returns "" if there are none of either.
 * @param {(boolean | undefined)[]} solved for each exercise, in order; undefined if all its checks are hidden
 * @param {boolean[]} answered for each question that has points
 */
export function describeProgress(solved, answered) {
  const parts = solved.length > 0 ? [describeExercises(solved)] : [];
  if (answered.length > 0)
    parts.push(`${answered.filter(Boolean).length} of ${count(answered.length, "question")} answered`);
  return parts.join("; ");
}

/** @param {(boolean | undefined)[]} solved */
function describeExercises(solved) {
  const done = solved.filter(Boolean).length;
  const deferred = solved.filter((is) => is === undefined).length;
  const total = solved.length - deferred;
  if (total === 0) return `${count(deferred, "exercise")}, checked after you hand in`;
  const rest = deferred > 0 ? `, ${deferred} more checked after you hand in` : "";
  return `${done} of ${count(total, "exercise")} done${rest}`;
}

/** @param {number} n @param {string} noun */
const count = (n, noun) => `${n} ${noun}${n > 1 ? "s" : ""}`;
