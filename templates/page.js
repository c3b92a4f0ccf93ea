// Copy buttons, scrolling by keyboard and the table of contents. A page can be read without them.
(() => {
  /** @param {Element} block a .code element */
  function addCopyButton(block) {
    const code = block.querySelector("code");
    if (!code) return;
    const button = document.createElement("button");
    button.type = "button";
    button.className = "copy";
    button.title = "Copy the code";
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      button.textContent = (await copy(code)) ? "Copied" : "Selected";
      setTimeout(() => {
        button.textContent = "";
      }, 2000);
    });
    block.append(button);
  }

  /**
   * Copies an element's text. If it cannot, it leaves the text selected.
   * @param {Element} code
   */
  async function copy(code) {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      return true;
    } catch {
      // A page that is served over plain HTTP has no clipboard object.
      getSelection()?.selectAllChildren(code);
      return document.execCommand("copy");
    }
  }

  /**
   * Makes the boxes that scroll, and only those, stops for the Tab key.
   * @param {Element[]} boxes
   */
  function offerScrolling(boxes) {
    const scrolls = boxes.map(
      (box) =>
        box.scrollWidth > box.clientWidth || (box.matches("pre") && box.scrollHeight > box.clientHeight),
    );
    boxes.forEach((box, i) => {
      if (scrolls[i]) box.setAttribute("tabindex", "0");
      else box.removeAttribute("tabindex");
      if (box.matches(".table")) pinFirstColumn(box, scrolls[i]);
    });
  }

  /**
   * Keeps the first column of a table in view, unless it would hide too much.
   * @param {Element} box a .table element
   * @param {boolean} scrolls
   */
  function pinFirstColumn(box, scrolls) {
    let widest = 0;
    let spanned = 0; // rows whose first column is a cell from above
    for (const row of scrolls ? (box.querySelector("table")?.rows ?? []) : []) {
      const cell = row.cells[0];
      if (spanned-- > 0 || !cell) continue;
      spanned = cell.rowSpan - 1;
      if (cell.colSpan > 1) continue;
      widest ||= cell.offsetWidth;
      cell.classList.add("first-column");
    }
    box.classList.toggle("pinned", scrolls && widest < 0.6 * box.clientWidth);
  }

  /**
   * Folds the table of contents in a window too narrow to have it beside the text,
   * and highlights in it the section that is being read.
   * @param {HTMLDetailsElement} contents
   */
  function followReader(contents) {
    const beside = matchMedia("(min-width: 66rem)");
    const unfold = () => {
      contents.open = beside.matches;
    };
    beside.addEventListener("change", unfold);
    unfold();

    const sections = [...contents.querySelectorAll("a")].map((link) => ({
      link,
      heading: document.getElementById(decodeURIComponent(link.hash.slice(1))),
    }));
    const mark = () => {
      const current = sections.findLast(
        ({ heading }) => heading && heading.getBoundingClientRect().top < innerHeight / 4,
      );
      contents.querySelector("[aria-current]")?.removeAttribute("aria-current");
      current?.link.setAttribute("aria-current", "location");
    };
    addEventListener("scroll", mark, { passive: true });
  }

  /**
   * Gives a figure or table the anchor, number and caption of the one that it replaces.
   * @param {Element} old
   * @param {Element} fresh
   */
  function carryCaption(old, fresh) {
    const name = old.matches("table") ? "caption" : "figcaption";
    const published = old.querySelector(`:scope > ${name}`);
    if (!published) return;
    if (old.id) fresh.id = old.id;
    const caption = fresh.querySelector(`:scope > ${name}`) ?? document.createElement(name);
    if (!caption.parentNode) fresh.insertBefore(caption, name === "caption" ? fresh.firstChild : null);
    const number = published.querySelector(".figure-number");
    if (!published.hasAttribute("data-option")) {
      if (number && !caption.querySelector(".figure-number")) caption.prepend(number.cloneNode(true), " ");
    } else if (!caption.hasAttribute("data-option")) {
      // A caption from the cell's options is the page's. A table's own follows it.
      const copy = /** @type {Element} */ (published.cloneNode(true));
      copy.querySelector(".own-caption")?.remove();
      if (name === "caption" && caption.hasChildNodes()) copy.append(" ", ...caption.childNodes);
      caption.replaceWith(copy);
    }
  }

  /**
   * Makes the outputs of a cell that was run again part of the page. It may be
   * called again as they grow.
   * @param {Element} published the cell's .outputs element, as it was published
   * @param {Element} outputs
   */
  function adopt(published, outputs) {
    if (published === outputs) return;
    for (const kind of ["figure", "table"]) {
      const old = published.querySelectorAll(kind);
      outputs.querySelectorAll(kind).forEach((fresh, i) => {
        if (old[i]) carryCaption(old[i], fresh);
      });
    }
    for (const box of outputs.querySelectorAll(".table")) resizes.observe(box);
  }

  document.querySelectorAll("main .code").forEach(addCopyButton);

  const contents = document.querySelector(".article > .contents > details");
  if (contents instanceof HTMLDetailsElement) followReader(contents);

  const boxes = [...document.querySelectorAll("main .scrolls")];
  const resizes = new ResizeObserver((entries) => offerScrolling(entries.map((entry) => entry.target)));
  for (const box of boxes) resizes.observe(box);
  addEventListener("load", () => offerScrolling(boxes));
  document.fonts.addEventListener("loadingdone", () => offerScrolling(boxes));

  Object.assign(globalThis, { knightbookPage: { adopt } });
})();
