/**
 * Says which exercises are done.
 * @param {(boolean | undefined)[]} solved for each exercise, in order; undefined if all its checks are hidden
 */
export function describeProgress(solved) {
  const done = solved.flatMap((is, i) => (is ? [i + 1] : []));
  const deferred = solved.filter((is) => is === undefined).length;
  const total = solved.length - deferred;
  if (total === 0) return `${exercises(deferred)}, checked after you hand in`;
  const partly = done.length > 0 && done.length < total;
  const which = partly ? ` (${done.length > 1 ? "numbers" : "number"} ${done.join(", ")})` : "";
  const rest = deferred > 0 ? `, ${deferred} more checked after you hand in` : "";
  return `${done.length} of ${exercises(total)} done${which}${rest}`;
}

/** @param {number} n */
const exercises = (n) => `${n} ${n > 1 ? "exercises" : "exercise"}`;
