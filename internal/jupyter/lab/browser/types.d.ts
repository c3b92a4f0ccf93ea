// The parts of JupyterLab that the figures, captions and controls use.

import type { Output } from "../../../live/browser/types.js";

export type SharedScope = Record<string, Record<string, { get(): Promise<() => object> }>>;

/** The exports of JupyterLab's shared packages. */
export interface Jupyter {
  IRenderMimeRegistry: object;
  Widget: new (options: { node: HTMLElement }) => Widget;
  NotebookActions: {
    runCells(
      notebook: Panel["content"],
      cells: CellWidget[],
      session: Panel["sessionContext"],
    ): Promise<boolean>;
  };
}

export interface Application {
  docRegistry: { addWidgetExtension(factory: string, extension: { createNew(panel: Panel): void }): void };
}

interface Signal<Change = unknown> {
  connect(slot: (sender: unknown, change: Change) => void): void;
  disconnect(slot: (sender: unknown, change: Change) => void): void;
}

export interface Widget {
  node: HTMLElement;
  isDisposed: boolean;
  disposed: Signal;
  hasClass(name: string): boolean;
  dispose(): void;
}

export interface Panel extends Widget {
  context: { ready: Promise<void> };
  sessionContext: { session: { kernel: Kernel | null } | null };
  content: {
    widgets: CellWidget[];
    rendermime: Renderers;
    modelContentChanged: Signal;
    model: {
      getMetadata(
        key: "knightbook",
      ): { numbers?: Record<string, unknown>; captions?: Record<string, unknown> } | undefined;
    };
  };
}

export interface CellWidget extends Widget {
  ready: Promise<void>;
  layout: { widgets: Widget[]; insertWidget(index: number, widget: Widget): void };
  outputArea: Widget & { future: Future };
  outputHidden: boolean;
  model: {
    type: string;
    id: string;
    sharedModel: { getSource(): string };
    outputs: {
      length: number;
      get(index: number): { type: Output["output_type"]; data: Record<string, unknown> };
    };
    contentChanged: Signal;
    stateChanged: Signal<{ name: string; newValue: unknown }>;
    executionState: "running" | "idle";
    executionCount: number | null;
    clearExecution(): void;
  };
}

export interface Kernel {
  requestExecute(content: object, disposeOnDone: boolean, metadata: object): Future;
}

export interface Message {
  header: { msg_type: string };
}

export interface Reply {
  status: string;
  ename?: string;
  execution_count?: number;
}

export interface Future {
  done: Promise<{ content: Reply }>;
  onIOPub(message: Message): void;
  onStdin(message: Message): void;
  dispose(): void;
}

export interface MimeModel {
  data: Record<string, unknown>;
  trusted: boolean;
}

export interface Renderer extends Widget {
  renderModel(model: MimeModel): Promise<void>;
}

export interface RendererFactory {
  safe: boolean;
  mimeTypes: string[];
  createRenderer(options: { mimeType: string }): Renderer;
}

export interface Renderers {
  getFactory(mimeType: string): RendererFactory;
  getRank(mimeType: string): number;
  addFactory(factory: RendererFactory, rank: number): void;
  createRenderer(mimeType: string): Renderer;
  createModel(model: MimeModel): MimeModel;
  latexTypesetter: { typeset(node: HTMLElement): void } | null;
}
