// Keeps the tab of a Markdown notebook in step with its file, for an author who also uses an editor.

/** @import { Notebook, SharedNotebook } from "./revision.js" */
import { revise, writtenIn } from "./revision.js";
/** @import { View } from "./scroll.js" */
import { notePlace } from "./scroll.js";

/** How many milliseconds pass between two looks at a file. */
const interval = 1000;

/**
 * @template T
 * @typedef {{connect(slot: (sender: unknown, value: T) => void): void}} Signal
 */

/**
 * @typedef {object} File a contents model
 * @property {string} name
 * @property {string} [hash] of the Markdown, for either file of a pair
 * @property {number} [size]
 * @property {unknown} [content]
 * @property {boolean} [knightbook_paired] is there only for a Markdown notebook
 */

/**
 * @typedef {object} Context an open document, which several tabs may show
 * @property {string} path
 * @property {Promise<void>} ready
 * @property {boolean} isDisposed
 * @property {Signal<void>} disposed
 * @property {Signal<string>} pathChanged
 * @property {File} contentsModel
 * @property {{dirty: boolean, sharedModel: SharedNotebook}} model
 * @property {() => Promise<void>} save
 * @property {() => Promise<void>} revert
 * @property {(file: File) => void} _updateContentsModel sets what a save expects to find on disk
 */

/**
 * @typedef {object} Commands
 * @property {(id: string, args: object) => Promise<unknown>} execute
 * @property {Signal<{id: string, result: Promise<unknown>}>} commandExecuted
 */

/**
 * @typedef {object} Lab the part of JupyterLab's application that is used here
 * @property {Commands} commands
 * @property {{addWidgetExtension(factory: string, extension: object): void}} docRegistry
 * @property {{contents: {get(path: string, options: object): Promise<File>}}} serviceManager
 */

/**
 * Reloads each open Markdown notebook when its file changes, unless it has an unsaved edit.
 * @param {Lab} lab
 */
export function reloadOnChange(lab) {
  let saveCommands = 0; // those under way; any other save is JupyterLab's own idea
  lab.commands.commandExecuted.connect((_, { id, result }) => {
    if (!id.startsWith("docmanager:save")) return;
    saveCommands++;
    Promise.allSettled([result]).then(() => saveCommands--);
  });

  /** @type {WeakMap<Context, Set<View>>} */
  const viewsOf = new WeakMap();
  /** @type {(panel: {content: View, disposed: Signal<void>}, context: Context) => void} */
  const createNew = ({ content: view, disposed }, context) => {
    const views = viewsOf.get(context) ?? new Set();
    views.add(view);
    disposed.connect(() => views.delete(view));
    if (viewsOf.has(context)) return;
    viewsOf.set(context, views);
    context.ready.then(() => new Follower(lab, context, views, () => saveCommands > 0).start());
  };
  for (const factory of ["Notebook", "Jupytext Notebook"])
    lab.docRegistry.addWidgetExtension(factory, { createNew });
}

/** A Follower watches the file of one open notebook. */
class Follower {
  /** Whether the notebook is Markdown, or half of a pair. A save can make it so. */
  isMarkdown = false;
  isMissing = false;
  /** How many saves are under way. */
  saves = 0;
  reverts = 0;
  /** @type {Promise<unknown> | undefined} the check that is under way */
  checking;
  /** @type {{text: string, id: Promise<unknown>} | undefined} what the user is being told */
  notice;
  /** @type {{hash: string | undefined, reason: string} | undefined} the last text that the server refused */
  refused;

  /**
   * @param {Lab} lab
   * @param {Context} context
   * @param {Set<View>} views
   * @param {() => boolean} userIsSaving
   */
  constructor(lab, context, views, userIsSaving) {
    this.commands = lab.commands;
    this.contents = lab.serviceManager.contents;
    this.context = context;
    this.views = views;
    this.userIsSaving = userIsSaving;
    /** The file's hash and what was written in the tab, when the two were last in step. */
    this.base = this.now();
  }

  async start() {
    const { context } = this;
    const [save, revert] = [context.save.bind(context), context.revert.bind(context)];
    context.save = () => this.save(save);
    context.revert = async () => {
      await revert();
      this.reverts++;
      this.base = this.now();
    };
    // Renaming makes JupyterLab forget the hash, by which a save notices another's change.
    context.pathChanged.connect(() =>
      context._updateContentsModel({ ...context.contentsModel, hash: this.base.hash }),
    );

    const tick = () => {
      if (!this.isMarkdown || this.saves > 0) return;
      this.checking ??= this.check().finally(() => {
        this.checking = undefined;
      });
    };
    const timer = setInterval(tick, interval);
    document.addEventListener("visibilitychange", tick); // a hidden page's timers may wait for a minute
    context.disposed.connect(() => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", tick);
      this.tell("");
    });
    this.isMarkdown = Boolean(await this.look());
  }

  now() {
    return { hash: this.context.contentsModel.hash, written: writtenIn(this.context.model.sharedModel) };
  }

  /** JupyterLab's own flag will not do, as running a cell sets it. */
  isEdited() {
    return writtenIn(this.context.model.sharedModel) !== this.base.written;
  }

  /**
   * Saves, after taking in a change on disk. A save that the user did not ask for writes nothing
   * unless there is something to keep: an edit, or the outputs of a pair that is in step.
   * @param {() => Promise<void>} save JupyterLab's, which asks before it overwrites a change
   */
  async save(save) {
    this.saves++;
    try {
      if (this.isMarkdown && this.saves === 1) {
        await this.checking;
        const file = await this.check();
        if (this.context.isDisposed) return;
        if (!this.userIsSaving() && !this.isEdited() && !file?.knightbook_paired) {
          if (file) this.context.model.dirty = false;
          return;
        }
      }
      const [reverts, { written }] = [this.reverts, this.now()];
      await save(); // its dialog offers to revert instead
      if (this.reverts === reverts) this.base = { hash: this.context.contentsModel.hash, written };
      this.isMarkdown ||= Boolean(await this.look());
    } finally {
      this.saves--;
    }
  }

  /** Returns the file's model without content, or nothing if there is no Markdown to be had just now. */
  async look() {
    const { path } = this.context;
    try {
      if (this.isMissing) {
        // Asking for the file itself would put an error in the terminal each time.
        const slash = path.lastIndexOf("/");
        const folder = await this.contents.get(path.slice(0, Math.max(slash, 0)), { content: true });
        if (!(/** @type {File[]} */ (folder.content).some(({ name }) => name === path.slice(slash + 1))))
          return;
      }
      const file = await this.contents.get(path, { type: "notebook", content: false, hash: true });
      this.isMissing = false;
      return "knightbook_paired" in file ? file : undefined;
    } catch {
      this.isMissing = true;
    }
  }

  /** Reloads the notebook if that is due. It returns the file's model if the tab is then in step with it. */
  async check() {
    const { context } = this;
    const file = await this.look();
    if (!file || context.isDisposed) return;
    if (file.hash !== this.base.hash) {
      if (file.size === 0) return; // some editors empty a file before they write it
      if (this.isEdited())
        return this.tell(`${file.name} has changed on disk, but this tab has unsaved edits.`);
      if (this.refused?.hash === file.hash) return this.tell(`Not reloaded: ${this.refused?.reason}`);
      const notebook = await this.read(file);
      if (!notebook || context.isDisposed || this.isEdited()) return;
      const hasOutputsToSave = Boolean(file.knightbook_paired) && context.model.dirty;
      const returns = [...this.views].map(notePlace);
      revise(context.model.sharedModel, notebook);
      for (const goBack of returns) goBack();
      context._updateContentsModel(file);
      context.model.dirty = hasOutputsToSave;
      this.base = this.now();
    }
    this.refused = undefined;
    this.tell("");
    return file;
  }

  /**
   * Returns the notebook, unless the file is broken or is still being written.
   * @param {File} file
   */
  async read(file) {
    try {
      const { content } = await this.contents.get(this.context.path, { type: "notebook", content: true });
      if ((await this.look())?.hash === file.hash) return /** @type {Notebook} */ (content);
    } catch (error) {
      const { response, message } = /** @type {Error & {response?: Response}} */ (error);
      if (response?.status === 400 && (await this.look())?.hash === file.hash) {
        this.refused = { hash: file.hash, reason: message.replace(/^knightbook: /, "") };
      }
    }
  }

  /**
   * Shows a warning in place of the last one, or with "" takes that away.
   * @param {string} text
   * @returns {undefined}
   */
  tell(text) {
    if (text === (this.notice?.text ?? "")) return;
    this.notice?.id.then((id) => this.commands.execute("apputils:dismiss-notification", { id }));
    const warning = { message: text, type: "warning", options: { autoClose: false } };
    this.notice = text ? { text, id: this.commands.execute("apputils:notify", warning) } : undefined;
  }
}
