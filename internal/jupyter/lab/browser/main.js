// What `knightbook lab` adds to JupyterLab for the length of a session.
// extension.go calls register, after the script that defines <knight-figure>.

/** @import { Lab } from "./markdown.js" */
import { openAsNotebooks } from "./markdown.js";
import { redirectLinks } from "./playground.js";

/**
 * @typedef {object} Settings
 * @property {string} markdown a pattern for the names of the Markdown notebooks, or ""
 * @property {string} playground the playground's file name, if it lies beside this script, or ""
 */

/**
 * Presents the plugin as a prebuilt extension does: as a container of webpack's module federation.
 * @param {Settings} settings
 */
export function register({ markdown, playground }) {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  if (playground) redirectLinks(new URL(playground, script.src));
  const plugin = {
    id: "knightbook:plugin",
    autoStart: true,
    /** @param {Lab} lab */
    activate: (lab) => markdown && openAsNotebooks(lab, markdown),
  };
  const page = /** @type {{_JUPYTERLAB?: Record<string, object>}} */ (globalThis);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.knightbook = { init() {}, get: async () => () => plugin };
}
