/** Contents by absolute path. */
export type Files = Record<string, Uint8Array<ArrayBuffer>>;

/** One run of a program. What it writes is gone when it ends. */
export interface Job {
  /** Together with env, at most 8 kB. */
  args?: string[];
  env?: Record<string, string>;
  stdin?: string;
  files?: Files;
  /** Where it starts. The default is /work. */
  folder?: string;
  /** Paths of the files to hand back. */
  take?: string[];
  /** Bytes of memory at which the program is stopped, besides its stack. The default is 1 GiB. */
  memory?: number;
  /** Bytes of memory to set aside at the start, which is quicker than growing to them. */
  reserve?: number;
  /** Bytes of text at which the program is stopped. The default is 2 MB. */
  text?: number;
}

/** Text that the program wrote, or the JSON that it passed to knightbookDisplay, decoded. */
export type Output = { name: "stdout" | "stderr"; text: string } | { display: unknown };

export interface Ending {
  /** The exit status, or -1 if the program did not exit by itself. */
  status: number;
  /** Why it did not. */
  cause?: "stopped" | "output" | "memory" | "recursion" | "failure";
  /** The cause, as a phrase for the reader. */
  message?: string;
  files: Files;
}

export type Request = { shared: Files } | { module: WebAssembly.Module; job: Job };
export type Reply = { outputs: Output[]; ending?: Ending };

declare global {
  var knightbookGo: typeof import("./runner.js");
  /** The worker's source. */
  var knightbookWorker: string;

  /** From Go's wasm_exec.js, in the worker. */
  class Go {
    argv: string[];
    env: Record<string, string>;
    exit: (status: number) => void;
    importObject: { gojs: Record<string, (sp: number) => void> };
    run(instance: WebAssembly.Instance): Promise<void>;
    _resume(): void;
    _pendingEvent: { id: number } | null;
    _scheduledTimeouts: Map<number, number>;
  }
}
