// Reads Go's report of endless recursion as it is written. Go prints the innermost calls at once,
// and then takes many seconds to count the others, so the worker does not wait for that.

const START = "runtime: goroutine stack exceeds";
const INNERMOST = /^goroutine .*:\n((?:.*\n\t.*\n){40})/m;

export class OverflowReport {
  #decoder = new TextDecoder();
  #text = "";

  /** Takes a write to standard error. Returns a message once there are enough calls. @param {Uint8Array} bytes */
  add(bytes) {
    if (!this.#text && !this.#decoder.decode(bytes.subarray(0, START.length)).startsWith(START)) return "";
    this.#text += this.#decoder.decode(bytes);
    const calls = INNERMOST.exec(this.#text)?.[1];
    return calls ? `fatal error: stack overflow: does ${culprit(calls)} call itself without end?` : "";
  }
}

/** Names the cells' function with the most calls, for a page that runs without cellwasm. @param {string} calls */
function culprit(calls) {
  const names = [...calls.matchAll(/^main\.(.*)\(.*$/gm)].map(([, symbol]) =>
    symbol
      .replace(/[(*)]|\[\.\.\.\]|-range.*/g, "")
      .replace(/^main_cell\d+/, "main")
      .replace(/(.*?)\.func\d.*/, "a function in $1"),
  );
  const count = (/** @type {string} */ name) => names.filter((other) => other === name).length;
  return names.filter((name) => count(name) > 1).sort((a, b) => count(b) - count(a))[0] ?? "a function";
}
