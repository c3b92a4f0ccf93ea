// Reads and judges a number as marking does. It repeats number.go of package question, which explains the rules.

/** @typedef {[bigint, bigint]} Ratio its bottom is positive */

const MAX_LENGTH = 10_000;
const ENTRY = /^([-+]?)([\d.,]+)(?:e([-+]?\d{1,3}))?(?: *\/ *([\d.,]+)(?:e([-+]?\d{1,3}))?)?(?: *(%))?$/;
const THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const IN_DOUBT = /^[1-9]\d{0,2},\d{3}$/;

/** Returns what an entry can mean: nothing, one number, or two, each with a text that means only that. @param {string} entry @returns {{text: string, value: Ratio}[]} */
export function readNumber(entry) {
  const plain = entry.replace(/\u2212/g, "-").replace(/[\u00a0\u202f\u2009]/g, " ");
  const text = plain.replace(/E/g, "e").trim().replace(/\.$/, "");
  const parts = text.length <= MAX_LENGTH && ENTRY.exec(text);
  if (!parts) return [];
  const [, sign, top, topExponent, bottom = "1", bottomExponent, percent] = parts;
  const [a, b] = [readTerm(top, topExponent), readTerm(bottom, bottomExponent)];
  if (!a || !b?.[0]) return [];
  if (IN_DOUBT.test(top) || IN_DOUBT.test(bottom)) {
    const respelled = (/** @type {string} */ mark) =>
      text.replace(/[\d.,]+/g, (digits) => (IN_DOUBT.test(digits) ? digits.replace(",", mark) : digits));
    return [respelled(""), respelled(".")].flatMap(readNumber);
  }
  return [{ text, value: [(sign === "-" ? -a[0] : a[0]) * b[1], a[1] * b[0] * (percent ? 100n : 1n)] }];
}

/** @param {string} digits @returns {Ratio | undefined} */
function readTerm(digits, exponent = "0") {
  const plain = THOUSANDS.test(digits) ? digits.replace(/,/g, "") : digits.replace(",", ".");
  if (!/^(\d+|\d*\.\d+)$/.test(plain)) return undefined;
  const [whole, decimals = ""] = plain.split(".");
  const [n, power] = [BigInt(whole + decimals), BigInt(Number(exponent) - decimals.length)];
  return power < 0 ? [n, 10n ** -power] : [n * 10n ** power, 1n];
}

/** @param {bigint} n */
const abs = (n) => (n < 0 ? -n : n);

/** Reads a fraction that Go has written. @param {string} text @returns {Ratio} */
function ratio(text) {
  const [top, bottom] = text.split("/");
  return [BigInt(top), BigInt(bottom)];
}

/** @param {Ratio} answer @param {string} value @param {string} [within] */
export function isRight([a, b], value, within) {
  const [c, d] = ratio(value);
  const [e, f] = within ? ratio(within) : [abs(c), d];
  return abs(a * d - c * b) * f * 1_000_000_000n <= e * (within ? 1_000_000_005n : 5n) * b * d;
}

/** Returns a number as a decimal, such as "0.25" or "about 0.333333". @param {Ratio} value */
export function describeNumber([top, bottom]) {
  const shift = Math.max(0, 20 + String(bottom).length - String(top).length);
  const near = Number(`${(top * 10n ** BigInt(shift)) / bottom}e-${shift}`);
  const [a, b] = readNumber(String(near))[0]?.value ?? [];
  if (b && a !== undefined && a * bottom === top * b) return String(near);
  return Number.isFinite(near) ? `about ${Number(near.toPrecision(6))}` : "a number of over 300 digits";
}
