/** What page.go writes into a page. */
export interface Manifest {
  /** The id in the site's settings, or "". */
  site: string;
  /** The page's file name, without ".html". */
  name: string;
  /** Whether cells can be edited. */
  editing: boolean;
  cells: CellData[];
  /** The packed programs of the cells with inputs. */
  programs: string[];
  /** The listed files that cells can read, if there are any. */
  files?: PackedFiles;
}

export interface PackedFiles {
  /** Changes with the files' names and contents. */
  digest: string;
  /** The notebook's own, where its cells start. */
  folder: string;
  /** The files' absolute paths, in the order of their contents. */
  sizes: { path: string; size: number }[];
  contents: string;
}

export interface CellData {
  number: number;
  /** Names the cell across builds of the site. */
  key: string;
  source: string;
  /** Stands for the code that the published output came from. */
  digest: string;
  /** Later cells do not see its declarations, as it was skipped or did not compile. */
  forgotten?: boolean;
  exercise?: boolean;
  /** Of an exercise: all its checks are hidden, so only marking can tell whether it is done. */
  deferred?: boolean;
  /** The cell is a question, and its source the answer. */
  question?: Asked;
  /** Of an exercise: stands for the site, the page and the published code down to here. Of a question: for itself. */
  edition?: string;
  /** The outputs that its tags leave out: "stdout", "stderr" or "output". */
  removed?: string[];
  built?: { program: number } & Start;
}

/** The text of a question, as the page's copy of the notebook has it. See question.Question. */
export interface Wording {
  before: string;
  after: string;
  model?: string;
  /** The model is a computed number. */
  computed?: boolean;
}

/** See questions.go. */
export interface Asked extends Wording {
  number?: boolean;
  /** It has points. */
  counts?: boolean;
  /** It has points, and the page is a student edition. */
  deferred?: boolean;
  /** These two are fractions. A student edition has neither. */
  value?: string;
  within?: string;
}

/** How a cell's program is started. */
export interface Start {
  args?: string[];
  env: Record<string, string>;
}

/** An output as a notebook holds it. */
export type Output =
  | { output_type: "stream"; name: string; text: string }
  | { output_type: "display_data"; data: Record<string, unknown>; metadata: object }
  | { output_type: "error"; ename: string; evalue: string; traceback: string[] };

/** See display.Input. */
export interface Input {
  kind: "slider" | "choice" | "seed";
  label: string;
  value: number;
  chosen?: boolean;
  least: number;
  most: number;
  step: number;
  log: boolean;
  whole: boolean;
  options?: string[];
}

/** What a run of a cell left. */
export interface Result {
  source: string;
  /** Empty if the cell did not compile. */
  digest: string;
  /** The values of the inputs, as JSON. */
  values: string;
  outputs: Output[];
  /** It came in a file, so its HTML is not trusted. */
  loaded?: boolean;
  /** Why an exercise is not done, where its outputs do not say. */
  objection?: string;
}

/** What a cell is known by, from one version of a notebook to another. What is not known is empty. */
export interface Mark {
  id: string;
  /** The fingerprint of its code, without comments and layout. */
  code: string;
  names: string[];
  /** Only of a question: the start of its text. */
  question?: string;
  /** The code and names may be the reader's, as a file did not record the author's. */
  unsure?: boolean;
}

/** A text of a cell, with what is known of it. The fields are those of Cell. */
export interface Version {
  source: string;
  original?: string;
  /** It is the author's text, and perhaps an old one. */
  untouched?: boolean;
  inFile?: boolean;
  passed?: string;
  result?: Result;
  accepted?: string;
  rejected?: string;
}

/** A cell of another version of the notebook. Without a version, it only gives the others their places. */
export interface Entry {
  mark: Mark;
  /** The reader added it. */
  own: boolean;
  version?: Version;
}

/** Where work was done. */
export interface Origin {
  site: string;
  /** The path of the page's folder. */
  address: string;
  /** The author's code cells. */
  outline: Mark[];
}

/** What the browser keeps about the work at one address. */
export interface Label extends Origin {
  /** When the reader last changed it, in milliseconds since 1970. */
  edited: number;
  /** The fingerprints of the texts that have been copied to it from elsewhere. */
  taken: string[];
}

export interface Shelf extends Label {
  /** By name. */
  items: Map<string, Item>;
}

/** What the browser keeps: a cell's text, or its run. */
export interface Item extends Origin {
  key: string;
  /** The cell's index in the outline, or -1 for a cell of the reader's own. */
  at: number;
  /** The index of the author's nearest cell above, and the number of the reader's in between. */
  under: number;
  depth: number;
  text?: SavedText;
  run?: SavedRun;
}

/** The fields are those of Cell. */
export interface SavedText {
  /** Absent if it is the published one. */
  source?: string;
  original: string;
  downloaded: string;
  earlier: Version[];
}

/** The fields without a comment are those of Cell. */
export interface SavedRun {
  /** The fingerprint of the published text. */
  published: string;
  accepted?: string;
  rejected?: string;
  result?: Result;
  passed?: string;
  confirmed?: string;
  /** For the index: the edition of the exercise that is done. */
  done?: string;
}

/** A notebook's file. */
export interface File {
  cells: FileCell[];
  nbformat_minor: number;
}

export interface FileCell {
  cell_type: string;
  id?: string;
  source: string | string[];
  /** Original and passed are Cell's, and the digest is its result's. Code, names and question are the published cell's Mark. */
  metadata: {
    tags?: unknown;
    knightbook?: {
      original?: string;
      digest?: string;
      passed?: string;
      code?: string;
      names?: string[];
      question?: string;
      /** The text around an answer, as the reader was given it. */
      wording?: Wording;
      /** The cell of prose that followed the question. */
      next?: string;
    };
  };
  outputs?: Record<string, unknown>[];
  execution_count?: number | null;
}

/** See cellwasm.Request. */
export interface Question {
  ask: "digests" | "program" | "compile" | "exit" | "hints";
  cells: { number: number; source: string }[];
  complaints?: string[];
  status?: number;
  stdout?: string;
  stderr?: string;
  given?: string[];
}

/** See cellwasm.Reply. */
export interface Answer extends Start {
  digests: string[];
  digest: string;
  source?: string;
  /** The cell has statements to run, and not only declarations. */
  runs?: boolean;
  stdout?: string;
  stderr?: string;
  failure?: Failure;
}

export interface Failure {
  name: string;
  value: string;
  traceback: string[];
  places?: Place[];
}

export interface Place {
  cell: number;
  line: number;
  /** In bytes, from 1; 0 if unknown. */
  column: number;
  text: string;
}

/** See cellwasm.Advice. */
export interface Advice {
  word: string;
  candidates?: { Text: string; Signature: string }[];
  help: string;
}

/** Asks about the place between two parts of a cell. There is no advice if the engine fails, or it is no longer wanted. */
export type Adviser = (
  ask: "complete" | "help",
  before: string,
  after: string,
  wanted?: () => boolean,
) => Promise<Advice | undefined>;

/** What kit.go writes beside the pages. */
export interface Contents {
  format: number;
  parts: Record<string, { file: string; size: number }>;
  /** By page, what ends the names of the parts that hold its packages and their outlines. */
  suffixes: Record<string, string>;
}

/** See archives in packages.go. */
export interface Packages {
  archives: string;
  sizes: { path: string; size: number; tables: number[][] }[];
  catalog: unknown;
}

declare global {
  /** Each file beside the pages hands over its content by calling this. */
  var knightbookPart: (name: string, content: unknown) => void;
  /** In the assistant's worker: see cellwasm/wasm. */
  var knightbookOutlines: string;
  var knightbookAnswer: (question: string) => string | undefined;
  var knightbookEditor: typeof import("./editor.js");
  var knightbookProse: typeof import("./prose.js") | undefined;
  /** From the page's own scripts, in package templates. */
  var knightbookPage: {
    notebook?: () => Promise<string>;
    adopt?: (published: Element, rerun: Element) => void;
  };
}
