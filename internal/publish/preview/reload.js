// Reloads the page when the preview has a newer one, and returns to the same place.
(() => {
  /**
   * Where the reader was. The block at the top of the window is found again by
   * its text, so that it stays put when what lies above it grows or shrinks.
   * @typedef {{y: number, text: string, nth: number, top: number, folds: boolean[]}} Place
   */

  const version = document.currentScript?.dataset.version;
  const key = `knightbook-preview:${location.pathname}`;
  const warnings = /** @type {HTMLDetailsElement | null} */ (document.getElementById("preview-warnings"));
  const blocks = () => [...document.querySelectorAll("main :is(h1, h2, h3, h4, p, pre, figcaption)")];
  const folds = () => [...document.querySelectorAll("details")].filter((fold) => fold !== warnings);

  /** @param {string} text */
  const blocksWith = (text) => blocks().filter((block) => block.textContent === text);

  /** @param {string} text */
  function showStatus(text) {
    const status = document.getElementById("preview-status");
    if (status) status.textContent = text;
  }

  function reload() {
    const block = blocks().find((block) => block.checkVisibility() && block.getBoundingClientRect().top >= 0);
    const text = block?.textContent ?? "";
    /** @type {Place} */
    const place = {
      y: scrollY,
      text,
      nth: block ? blocksWith(text).indexOf(block) : -1,
      top: block?.getBoundingClientRect().top ?? 0,
      folds: folds().map((fold) => fold.open),
    };
    try {
      sessionStorage.setItem(key, JSON.stringify(place));
      history.scrollRestoration = "manual";
    } finally {
      location.reload();
    }
  }

  function restore() {
    /** @type {Place | null} */
    const place = JSON.parse(sessionStorage.getItem(key) ?? "null");
    if (!place) return;
    sessionStorage.removeItem(key);
    if (folds().length === place.folds.length) {
      for (const [i, fold] of folds().entries()) fold.open = place.folds[i] ?? false;
    }
    const scroll = () => {
      if (place.y === 0) return;
      const block = blocksWith(place.text)[place.nth];
      const top = block ? scrollY + block.getBoundingClientRect().top - place.top : place.y;
      scrollTo({ top, behavior: "instant" });
    };
    scroll();
    // Pictures and figures take their sizes later.
    addEventListener("load", () =>
      requestAnimationFrame(() => {
        scroll();
        history.scrollRestoration = "auto";
      }),
    );
  }

  /**
   * Warnings that the author has folded away stay so until there is a new one. Their numbers
   * are passed over, as a warning's line moves with the text above it.
   * @param {HTMLDetailsElement} list
   */
  function keepFolded(list) {
    const key = "knightbook-preview-folded";
    const texts = [...list.querySelectorAll("li")].map((item) => item.textContent.replace(/\d+/g, ""));
    /** @type {string[]} */
    const folded = JSON.parse(sessionStorage.getItem(key) ?? "[]");
    list.open = texts.some((text) => !folded.includes(text));
    list.addEventListener("toggle", () =>
      sessionStorage.setItem(key, JSON.stringify(list.open ? [] : texts)),
    );
  }

  /** @type {EventSource | undefined} */
  let events;
  let delay = 0;

  // Browsers allow six connections to a server, so hidden tabs give theirs up.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(`${location.pathname}?events`);
    events.onerror = () => showStatus("The preview has stopped");
    events.onmessage = (event) => {
      /** @type {{version: string, busy: boolean, gone: boolean}} */
      const state = JSON.parse(event.data);
      clearTimeout(delay);
      showStatus("");
      if (state.gone || state.version !== version) {
        events?.close();
        if (state.gone) location.replace("./");
        else reload();
      } else if (state.busy) {
        delay = setTimeout(() => showStatus("Running…"), 300);
      }
    };
  }

  document.addEventListener("visibilitychange", listen);
  listen();
  if (warnings) keepFolded(warnings);
  restore();
})();
