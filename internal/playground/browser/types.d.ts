// What the program sends, as wasm/main.go writes it. Each address gets "settings"
// if it can be read, any number of "progress", and last "answer" or "error".

export type Message =
  | { id: "settings"; tab: string; fields: Record<string, string>; address: string; reach: number }
  | { id: "progress"; share: number }
  | { id: "answer"; answer: Answer }
  | { id: "error"; text: string };

export interface Answer {
  facts: { name: string; value: string; detail: string }[];
  /** The HTML of <knight-figure> elements. */
  figures: string[];
  /** The squares of one shortest route, or "". */
  route: string;
  table: string[][] | null;
  cell: string;
  command: string;
}
