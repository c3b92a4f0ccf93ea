// Opens Markdown notebooks as notebooks. The server says which files those are.

/**
 * @typedef {object} Entry a contents model
 * @property {string} path
 * @property {string} type
 * @property {Entry[] | null} content what a folder holds, if that was asked for
 * @property {boolean} [knightbook_notebook] of a Markdown file, whether it opens as a notebook
 */

/**
 * @typedef {object} Registry
 * @property {(name: string) => object} getWidgetFactory
 * @property {(path: string) => object[]} preferredWidgetFactories the first is the default
 * @property {(path: string) => object} defaultRenderedWidgetFactory opens what a link leads to
 */

/**
 * @typedef {object} Lab the part of JupyterLab's application that is used here
 * @property {Registry} docRegistry
 * @property {{contents: {get(path: string, options?: object): Promise<Entry>, normalize(path: string): string}}} serviceManager
 */

/**
 * Makes the notebook the default view of Markdown notebooks, and offers it under Open With for other Markdown.
 *
 * JupyterLab's file types go by the name alone, and its choice of a view cannot wait for the server.
 * But it has always just fetched the model of the file or of its folder, so the marks in those are noted.
 * @param {Lab} lab
 */
export function openAsNotebooks({ docRegistry: registry, serviceManager: { contents } }) {
  /** @type {Map<string, boolean | undefined>} */
  const marks = new Map();
  /** @param {string} path */
  const markOf = (path) => marks.get(contents.normalize(path).replace(/^\//, ""));

  const get = contents.get.bind(contents);
  contents.get = async (path, options) => {
    const model = await get(path, options);
    for (const entry of model.type === "directory" ? (model.content ?? []) : [model]) {
      if ("knightbook_notebook" in entry) marks.set(entry.path.replace(/^\//, ""), entry.knightbook_notebook);
    }
    return model;
  };

  const preferred = registry.preferredWidgetFactories.bind(registry);
  registry.preferredWidgetFactories = (path) => {
    const isNotebook = markOf(path);
    if (isNotebook === undefined) return preferred(path);
    const notebook = registry.getWidgetFactory("Notebook");
    return [...new Set(isNotebook ? [notebook, ...preferred(path)] : [...preferred(path), notebook])];
  };

  const rendered = registry.defaultRenderedWidgetFactory.bind(registry);
  registry.defaultRenderedWidgetFactory = (path) =>
    markOf(path) ? registry.getWidgetFactory("Notebook") : rendered(path);
}
