// The JSON inside a <knight-figure>, version 1, as encode.go writes it.

export interface FigureData {
  version: number;
  description: string;
  slider?: SliderData;
  panels: PanelData[];
}

export interface SliderData {
  name: string;
  steps: number[];
  /** Index of the step that is shown first. */
  start: number;
}

export interface PanelData {
  kind: "diagram" | "chart" | "echarts";
  /** Each distinct layer, once. */
  layers: Layer[];
  /** For each step, indices into layers, from the bottom up. A single frame serves every step. */
  frames: number[][];
  percent?: boolean;
  /** The ends of the colour scale or of the y axis. */
  limits?: [number, number];

  window: { left: number; bottom: number; right: number; top: number };
  letters?: boolean;
  scale?: "log" | "diverging" | "rings";
  legend?: string;
  /** Why squares are masked. */
  masked?: string;

  xName?: string;
  yName?: string;
  logX?: boolean;
  logY?: boolean;

  /** A go-echarts chart's options. */
  option?: Record<string, unknown>;
}

export interface Layer {
  kind: string;
  name?: string;
  /** Width and height of a finite board. */
  size?: [number, number];
  /** Runs of four numbers: x, y, dy, n stand for n squares (x,y), (x,y+dy), ... */
  squares?: number[];
  masked?: number[];
  /** Labels of squares, or categories along x. */
  texts?: string[];
  values?: (number | null)[];
  /** The values are counts out of this many. */
  total?: number;
  x?: number[];
  low?: (number | null)[];
  high?: (number | null)[];
  hits?: number[];
  trials?: number[];
  dashed?: boolean;
}

// What the element's modules pass to each other.

export type Square = [x: number, y: number];
export type Theme = typeof import("./theme.js").LIGHT;
export type ECharts = typeof import("echarts");

/** All that a view needs to draw one frame of one panel. */
export interface Scene {
  figure: FigureData;
  panel: PanelData;
  step: number;
  layers: Layer[];
  theme: Theme;
  /** The room in pixels. */
  width: number;
}

/** What lies under the pointer or the keyboard's cursor. */
export interface Probe {
  lines: string[];
  /** Left, top, width and height within the picture. */
  box: [number, number, number, number];
  square?: Square;
}

/** Draws one kind of panel into an element. */
export interface View {
  /** Returns the entries of the key. */
  draw(scene: Scene): HTMLElement[];
  /** Moves the cursor to a point of the picture. */
  point?(x: number, y: number): Probe | undefined;
  /** Moves the cursor by whole squares or points. */
  move?(dx: number, dy: number): Probe | undefined;
  dispose?(): void;
}

declare global {
  /** Undefined while it loads, and null if that failed. */
  var knightbookECharts: ECharts | null | undefined;
}
