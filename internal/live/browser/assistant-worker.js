// The worker that answers an editor, which follows Go's wasm_exec.js. Its first message starts
// cellwasm. It replies to each message once, and with null if the program has failed.

self.onmessage = async (
  /** @type {MessageEvent<{module: WebAssembly.Module, outlines: Uint8Array}>} */ { data },
) => {
  self.onmessage = (/** @type {MessageEvent<string>} */ question) =>
    reply(() => knightbookAnswer(question.data));
  const go = new Go();
  go.argv = ["cellwasm", "assist"];
  go.env = { GOGC: "400", GOMEMLIMIT: "256MiB" }; // collecting garbage shares the one thread with the answers
  globalThis.knightbookOutlines = new TextDecoder().decode(data.outlines);
  await reply(async () => {
    go.run(await WebAssembly.instantiate(data.module, go.importObject)); // it returns once the program waits
    return "knightbookAnswer" in globalThis ? "{}" : undefined;
  });
};

/** @param {() => string | undefined | Promise<string | undefined>} answer */
async function reply(answer) {
  try {
    postMessage((await answer()) ?? null);
  } catch {
    postMessage(null);
  }
}

export {};
