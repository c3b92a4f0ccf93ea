// Holds a notebook's scroll position while cells above it come and go.

/**
 * @typedef {object} View a notebook's widget
 * @property {HTMLElement} outerNode scrolls
 * @property {HTMLElement} viewportNode holds the cells
 * @property {{node: HTMLElement}[]} widgets the cells
 */

/** @type {WeakMap<View, AbortController>} what ends the hold on a view */
const holds = new WeakMap();

/**
 * Notes where a view is scrolled to, and returns a function that goes back there after a change.
 * The first cell in view that outlasts the change stays put, or else the nearest one above.
 * New cells take their height only as they are drawn, so it is held until the user next does something.
 * @param {View} view
 */
export function notePlace(view) {
  const { outerNode, viewportNode, widgets } = view;
  holds.get(view)?.abort();
  if (outerNode.scrollTop === 0) return () => {};
  /** @param {HTMLElement} node */
  const topOf = (node) => node.getBoundingClientRect().top - outerNode.getBoundingClientRect().top;
  const cells = widgets.map(({ node }) => ({ node, top: topOf(node), height: node.offsetHeight }));
  const drawn = cells.filter(({ top, height }) => height > 0 && top < outerNode.clientHeight);
  const inView = drawn.filter(({ top, height }) => top + height > 0);

  return () => {
    const anchor =
      inView.find(({ node }) => node.isConnected) ?? drawn.findLast(({ node }) => node.isConnected);
    if (!anchor) return;
    const observer = new ResizeObserver(() => {
      if (anchor.node.offsetHeight > 0) outerNode.scrollBy(0, topOf(anchor.node) - anchor.top);
    });
    observer.observe(viewportNode);
    const hold = new AbortController();
    holds.set(view, hold);
    hold.signal.addEventListener("abort", () => observer.disconnect());
    for (const type of ["wheel", "keydown", "pointerdown"]) {
      addEventListener(type, () => hold.abort(), { capture: true, passive: true, signal: hold.signal });
    }
  };
}
