// Draws chessboards and heat maps as SVG, with one path for each colour.

/** @import { PanelData, Probe, Scene, Square, View } from "./types.js" */
import { peersOf, topmost, unpack, windowOf } from "./data.js";
import { clamp, FONT, svg, widest } from "./dom.js";
import { amount, brief, multiples, plain, roundStep } from "./format.js";
import { colourBar, keyEntry, swatch } from "./key.js";
import { overlays, PAD, roomIn, standing } from "./overlays.js";
import { scaleOf } from "./scale.js";
import { chosenColour } from "./theme.js";

const LARGEST_CELL = 64;
/** With its key, its slider and a caption, a board of this height fits a laptop's screen. */
const LARGEST_SIDE = 460;

/** @param {PanelData} panel @param {number} x */
function letterOf(panel, x) {
  const window = windowOf(panel);
  return panel.letters && window.left >= 1 && window.right <= 26 ? String.fromCharCode(96 + x) : undefined;
}

/** @param {number} n */
function coordinate(n) {
  return String(n).replace("-", "−");
}

/**
 * The part of a window that is on a board. Frames share the window, and their boards may differ.
 * @param {ReturnType<typeof windowOf>} window @param {number[] | undefined} size of a finite board
 */
function onBoard(window, size) {
  if (!size) return window;
  const [left, bottom] = [Math.max(window.left, 1), Math.max(window.bottom, 1)];
  return { left, bottom, right: Math.min(window.right, size[0]), top: Math.min(window.top, size[1]) };
}

/** Where the squares lie in the picture. @param {Scene} scene */
function layOut({ panel, layers, width, theme }) {
  const { left, right, bottom, top } = windowOf(panel);
  const board = onBoard(windowOf(panel), layers[0].size);
  const [columns, rows] = [right - left + 1, top - bottom + 1];
  const margin = Math.ceil(widest([coordinate(bottom), coordinate(top)], 12)) + 9;
  const longest = columns > 1.4 * rows ? Infinity : LARGEST_SIDE;
  const side = Math.max(columns, rows) <= 12 ? 416 : LARGEST_SIDE;
  const fit = Math.min(Math.min(width - margin - PAD, longest) / columns, side / rows, LARGEST_CELL);
  const cell = fit >= 12 ? Math.floor(fit) : fit;
  return {
    theme,
    board,
    cell,
    columns,
    rows,
    margin,
    width: margin + columns * cell + clamp(width - margin - columns * cell, PAD, margin),
    height: PAD + rows * cell + 22,
    /** @param {Square} square @returns {[number, number]} */
    centre: ([x, y]) => [margin + (x - left + 0.5) * cell, PAD + (top - y + 0.5) * cell],
    /** @param {Square} square */
    shows: ([x, y]) => board.left <= x && x <= board.right && board.bottom <= y && y <= board.top,
  };
}

/** @typedef {ReturnType<typeof layOut>} Layout */

/** @param {Scene} scene @param {Layout} grid */
function coordinates({ panel, theme }, { board, cell, centre }) {
  const { left, right, bottom, top } = board;
  const corner = centre([left, bottom]);
  /** @param {number} low @param {number} high @param {number} room */
  const ticks = (low, high, room) => {
    const step = roundStep(Math.max(1, room / cell));
    const all = multiples(low, high, step);
    return low === 1 && step > 2 ? [1, ...all] : all;
  };
  const group = svg("g", { fill: theme.muted, "font-size": 12 });
  const room = letterOf(panel, left) ? 10 : widest([coordinate(left), coordinate(right)], 12) + 14;
  for (const x of ticks(left, right, room)) {
    const place = { x: centre([x, top])[0], y: corner[1] + cell / 2 + 16, "text-anchor": "middle" };
    group.append(svg("text", place, letterOf(panel, x) ?? coordinate(x)));
  }
  for (const y of ticks(bottom, top, Math.max(room, 22))) {
    group.append(
      svg(
        "text",
        { x: corner[0] - cell / 2 - 6, y: centre([left, y])[1] + 4, "text-anchor": "end" },
        coordinate(y),
      ),
    );
  }
  return group;
}

/** The colour and the text of each square in view, and the key to them. @param {Scene} scene @param {Layout} grid */
function paint(scene, grid) {
  const { panel, layers, theme } = scene;
  const { left, top } = windowOf(panel);
  /** @type {Map<number, string>} */
  const fills = new Map();
  /** @type {Map<number, string>} */
  const texts = new Map();
  /** @type {HTMLElement[]} */
  const key = [];
  /** @param {Map<number, string>} into @param {number[] | undefined} runs @param {(i: number, square: Square) => string | undefined} value */
  const put = (into, runs, value) => {
    unpack(runs).forEach((square, i) => {
      const v = grid.shows(square) ? value(i, square) : undefined;
      if (v !== undefined) into.set((top - square[1]) * grid.columns + square[0] - left, v);
    });
  };

  const heat = topmost(layers, "heat");
  /** @param {number} i */
  const share = (i) => (heat?.values?.[i] ?? 0) / (heat?.total ?? 1);
  if (heat && panel.scale === "rings") {
    const now = topmost(layers, "ring")?.values?.[0] ?? 0;
    put(fills, heat.squares, (i, [x, y]) =>
      share(i) === now ? theme.marks[0] : share(i) < now ? theme.found[(x + y) % 2 ? 0 : 1] : undefined,
    );
    if (grid.cell >= 14) put(texts, heat.squares, (i) => (share(i) <= now ? String(share(i)) : undefined));
    key.push(keyEntry("frontier", swatch(theme.marks[0])), keyEntry("found earlier", swatch(theme.found[1])));
  } else if (heat) {
    const scale = scaleOf(scene);
    put(fills, heat.masked, () => theme.masked);
    put(fills, heat.squares, (i) => scale.colour(share(i)));
    for (const digits of grid.cell < 16 ? [] : panel.digits ? [panel.digits - 1, panel.digits - 2] : [3, 2]) {
      put(texts, heat.squares, (i) => (panel.digits ? amount : brief)(share(i), panel.percent, digits));
      const size = (roomIn(grid.cell) * 10) / widest([...texts.values()], 10);
      if (size >= (digits > 2 ? 12.5 : 8.5)) break;
      texts.clear();
    }
    key.push(colourBar(scale, panel));
    if (panel.layers.some((layer) => layer.masked))
      key.push(keyEntry(panel.masked ?? "no value", swatch(theme.masked)));
  }

  /** @param {PanelData} of */
  const marksIn = (of) => of.layers.filter((layer) => layer.kind === "mark");
  const names = [
    ...new Set(
      peersOf(scene)
        .flatMap(marksIn)
        .map((layer) => layer.name),
    ),
  ];
  /** @param {string | undefined} name */
  const markColour = (name) =>
    theme.marks[(names.indexOf(name) + (panel.scale === "rings" ? 2 : 0)) % theme.marks.length];
  for (const layer of layers) {
    if (layer.kind === "mark")
      put(fills, layer.squares, () => chosenColour(layer, theme) ?? markColour(layer.name));
    if (layer.kind === "labels") put(texts, layer.squares, (i) => layer.texts?.[i] ?? "");
  }
  for (const [name, mark] of new Map(marksIn(panel).map((layer) => [layer.name, layer])))
    if (name) key.push(keyEntry(name, swatch(chosenColour(mark, theme) ?? markColour(name))));
  const home = topmost(panel.layers, "home");
  if (home) {
    const pen = { fill: "none", stroke: chosenColour(home, theme) ?? theme.target, "stroke-width": 2 };
    key.push(keyEntry("home", svg("rect", { x: 7, y: 1, width: 10, height: 10, ...pen })));
  }
  put(fills, layers[0].squares, () => theme.wall);
  return { fills, texts, key };
}

/** The chequers and the coloured squares, in units of one square. @param {Scene} scene @param {Layout} grid @param {Map<number, string>} fills */
function squaresOf({ panel, layers, theme }, { board, cell, columns, margin }, fills) {
  const [x0, y0] = [board.left - windowOf(panel).left, windowOf(panel).top - board.top];
  const [width, height] = [
    Math.max(0, board.right - board.left + 1),
    Math.max(0, board.top - board.bottom + 1),
  ];
  const area = { x: x0, y: y0, width, height };
  const [light, dark] = topmost(layers, "heat") && panel.scale !== "rings" ? theme.ground : theme.board;
  const group = svg(
    "g",
    { transform: `translate(${margin} ${PAD}) scale(${cell})`, "shape-rendering": "crispEdges" },
    svg("rect", { ...area, fill: light }),
  );
  if (cell >= (light === theme.ground[0] ? 6 : 3)) {
    // Stripes across and stripes down, filled by the even-odd rule, make the chequers.
    let d = (board.left + board.top) % 2 ? "" : `M${x0} ${y0}h${width}v${height}H${x0}Z`;
    for (let x = 1; x < width; x += 2) d += `M${x0 + x} ${y0}h1v${height}h-1Z`;
    for (let y = 1; y < height; y += 2) d += `M${x0} ${y0 + y}v1h${width}v-1Z`;
    group.append(svg("path", { d, fill: dark, "fill-rule": "evenodd" }));
  }
  /** Joined at the end: in goja, adding to a string copies it. @type {Map<string, string[]>} */
  const paths = new Map();
  let crosses = "";
  for (const [i, fill] of fills) {
    const corner = `M${i % columns} ${Math.floor(i / columns)}`;
    if (!paths.has(fill)) paths.set(fill, []);
    paths.get(fill)?.push(`${corner}h1v1h-1z`);
    if (fill === theme.wall && cell >= 9) crosses += `${corner}m.34 .34l.32 .32m0 -.32l-.32 .32`;
  }
  for (const [fill, squares] of paths) group.append(svg("path", { d: squares.join(""), fill }));
  const pen = { fill: "none", stroke: theme.axis };
  group.append(
    svg("path", { d: crosses, ...pen, "stroke-width": Math.max(0.04, 1 / cell), "shape-rendering": "auto" }),
    svg("rect", { ...area, ...pen, "stroke-width": 1 / cell, opacity: 0.6 }),
  );
  return group;
}

/** The lines of a square's tooltip. @param {Scene} scene @param {Square} square */
function describeSquare({ panel, layers }, [x, y]) {
  const letter = letterOf(panel, x);
  const lines = [`${letter ? `${letter}${y} ` : ""}(${coordinate(x)}, ${coordinate(y)})`];
  /** @param {Square[]} squares */
  const places = (squares) => squares.flatMap((square, i) => (square[0] === x && square[1] === y ? [i] : []));
  for (const layer of layers) {
    const found = places(unpack(layer.squares));
    const value = layer.values?.[found[0]] ?? 0;
    if (layer.kind === "heat" && places(unpack(layer.masked)).length) lines.push(panel.masked ?? "no value");
    else if (layer.kind === "heat" && layer.total) {
      lines.push(`${plain(value)} of ${plain(layer.total)} (${amount(value / layer.total, true, 4)})`);
    } else if (!found.length) continue;
    else if (layer.kind === "heat")
      lines.push((panel.legend ? `${panel.legend}: ` : "") + amount(value, panel.percent, panel.digits));
    else if (layer.kind === "board") lines.push("blocked");
    else if (layer.kind === "labels") lines.push(layer.texts?.[found[0]] ?? "");
    else if (layer.kind === "graph") lines.push(`moves from here: ${found.length}`);
    else if (layer.kind === "route") lines.push(`move ${found.join(", ")}`);
    else if (layer.kind === "trail")
      lines.push(`turn ${found.slice(0, 12).join(", ")}${found.length > 12 ? ", …" : ""}`);
    else if (layer.kind === "mark") lines.push(layer.name ?? "marked");
    else if (layer.kind !== "arrows") lines.push(layer.piece ?? layer.kind);
  }
  return lines;
}

/** @param {HTMLElement} host @returns {View} */
export function diagramView(host) {
  /** @type {{scene: Scene, grid: Layout} | undefined} */
  let drawn;
  /** @type {Square | undefined} */
  let cursor;
  /** @param {Square} square @returns {Probe | undefined} */
  const probe = (square) => {
    if (!drawn?.grid.shows(square)) return undefined;
    cursor = square;
    const { cell, centre } = drawn.grid;
    const [x, y] = centre(square);
    return {
      square,
      lines: describeSquare(drawn.scene, square),
      box: [x - cell / 2, y - cell / 2, cell, cell],
    };
  };
  return {
    draw(scene) {
      const grid = layOut(scene);
      const { width, height } = grid;
      const painted = paint(scene, grid);
      drawn = { scene, grid };
      host.replaceChildren(
        svg(
          "svg",
          { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, "aria-hidden": "true" },
          squaresOf(scene, grid, painted.fills),
          coordinates(scene, grid),
          overlays(scene, grid, painted),
        ),
      );
      return painted.key;
    },
    point(x, y) {
      if (!drawn) return undefined;
      const { left, top } = windowOf(drawn.scene.panel);
      const { cell, margin } = drawn.grid;
      return probe([left + Math.floor((x - margin) / cell), top - Math.floor((y - PAD) / cell)]);
    },
    move(dx, dy) {
      if (!drawn) return undefined;
      const { left, right, bottom, top } = drawn.grid.board;
      const middle = [Math.floor((left + right) / 2), Math.floor((bottom + top) / 2)];
      const [x, y] = cursor ?? standing(drawn.scene).pieces[0]?.square ?? middle;
      return probe([clamp(x + dx, left, right), clamp(y + dy, bottom, top)]);
    },
  };
}
