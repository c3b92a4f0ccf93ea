// Finds out what the site's host does not let a page do.

const ASK = "Ask whoever runs the site to allow";

/** Returns why no cell can run, or "". @returns {Promise<string>} */
export async function whyNothingRuns() {
  const empty = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  const compiles = await WebAssembly.compile(empty).then(Boolean, () => false);
  if (!compiles)
    return `Cells cannot run here, as this host blocks WebAssembly. ${ASK} "script-src 'wasm-unsafe-eval'".`;
  const starts = await startWorker().then(Boolean, () => false);
  return starts ? "" : `Cells cannot run here, as this host blocks workers. ${ASK} "worker-src blob:".`;
}

function startWorker() {
  const address = URL.createObjectURL(new Blob(["postMessage(0); close()"], { type: "text/javascript" }));
  return new Promise((onmessage, onerror) => {
    Object.assign(new Worker(address), { onmessage, onerror });
  }).finally(() => URL.revokeObjectURL(address));
}

/**
 * Reports whether downloads are known to be blocked. A browser does not tell a page that it has
 * dropped one, so this sees only the sandbox of a frame on the page's own host.
 */
export function blocksDownloads() {
  const sandbox = frameElement?.getAttribute("sandbox");
  return typeof sandbox === "string" && !/\ballow-downloads\b/i.test(sandbox);
}
