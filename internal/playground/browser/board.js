// Turns clicks, drags, taps and keys on the board into changes of the form.

import { byId, control } from "./answer.js";

/** @typedef {{x: number, y: number}} Square */

/**
 * The squares on a line, both ends included. A quick drag passes several between two events.
 * @param {Square} a @param {Square} b
 */
function squaresFrom(a, b) {
  const steps = Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y), 1);
  return Array.from({ length: steps + 1 }, (_, i) =>
    [a.x + ((b.x - a.x) * i) / steps, a.y + ((b.y - a.y) * i) / steps].map(Math.round).join(),
  );
}

function walls() {
  return new Set(control("block").value.split(";").filter(Boolean));
}

/**
 * @param {() => number} reach the largest coordinate that may be picked, or 0 while none may
 * @param {(continued: boolean) => void} changed is told whether the same drag made the change before
 */
export function watchBoard(reach, changed) {
  /** What the pointer does until it is lifted. @type {"from" | "to" | "build" | "clear" | undefined} */
  let gesture;
  let continued = false;
  /** The square that the gesture came to last. */
  let last = { x: 0, y: 0 };
  let touching = false;
  /** What a finger does if it is lifted, and does not scroll the page instead. @type {(() => void) | undefined} */
  let tap;

  /** @param {typeof gesture} action @param {Square} start @param {Square} end */
  function apply(action, start, end) {
    const blocked = walls();
    if (action === "from" || action === "to") {
      control(action).value = `${end.x},${end.y}`;
      blocked.delete(control(action).value);
    } else {
      for (const passed of squaresFrom(start, end)) {
        if (action === "clear") blocked.delete(passed);
        else if (passed !== control("from").value && passed !== control("to").value) blocked.add(passed);
      }
    }
    control("block").value = [...blocked].join(";");
    changed(continued);
    continued = true;
  }

  /** @param {Square} square */
  function press(square) {
    const name = `${square.x},${square.y}`;
    const tool = control("tool").value;
    continued = false;
    if (name === control("to").value) gesture = "to";
    else if (name === control("from").value) gesture = "from";
    else if (tool !== "from" && tool !== "to") {
      gesture = walls().has(name) ? "clear" : "build";
      apply(gesture, square, square);
    } else if (touching) tap = () => apply(tool, square, square);
    else {
      gesture = tool;
      apply(gesture, square, square);
    }
  }

  const figures = byId("figures");
  figures.addEventListener("knight-square", (event) => {
    const { x, y, dragged } = /** @type {CustomEvent<Square & {dragged: boolean}>} */ (event).detail;
    if (reach() === 0) return;
    event.preventDefault();
    if (Math.max(Math.abs(x), Math.abs(y)) > reach()) return; // shown only because the route passes there
    tap = undefined;
    const overWall = (gesture === "from" || gesture === "to") && walls().has(`${x},${y}`);
    if (!dragged) press({ x, y });
    else if (gesture && !overWall) apply(gesture, last, { x, y });
    last = { x, y };
  });
  figures.addEventListener(
    "pointerdown",
    (event) => {
      touching = event.pointerType === "touch";
    },
    { capture: true },
  );
  // A finger scrolls the page unless it holds a piece or paints walls.
  figures.addEventListener("touchstart", (event) => gesture && event.preventDefault(), { passive: false });
  for (const type of ["pointerup", "pointercancel", "keyup"]) {
    addEventListener(type, () => {
      if (type === "pointerup") tap?.();
      [gesture, tap, touching] = [undefined, undefined, false];
    });
  }
}
