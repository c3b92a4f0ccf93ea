// Markdown notebooks in JupyterLab.

/**
 * @typedef {object} Lab the part of JupyterLab's application that is used here
 * @property {{addFileType(type: object, factories: string[]): void}} docRegistry
 */

/**
 * Makes a double click open the Markdown notebooks as notebooks, and leaves other Markdown alone.
 * @param {Lab} lab
 * @param {string} pattern
 */
export function openAsNotebooks(lab, pattern) {
  const type = { name: "knightbook-markdown", pattern, contentType: "notebook", fileFormat: "json" };
  lab.docRegistry.addFileType(type, ["Notebook"]);
}
