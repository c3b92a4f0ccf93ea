// What `knightbook lab` adds to JupyterLab for the length of a session.
// extension.go calls register, after the script that defines <knight-figure>.

/** @import { Lab } from "./markdown.js" */
import { openAsNotebooks } from "./markdown.js";
import { redirectLinks } from "./playground.js";
/** @import { Lab as ReloadingLab } from "./reload.js" */
import { reloadOnChange } from "./reload.js";

/**
 * @typedef {object} Settings
 * @property {string} playground the playground's file name, if it lies beside this script, or ""
 */

/**
 * Presents the plugin as a prebuilt extension does: as a container of webpack's module federation.
 * @param {Settings} settings
 */
export function register({ playground }) {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  if (playground) redirectLinks(new URL(playground, script.src));
  const plugin = {
    id: "knightbook:plugin",
    autoStart: true,
    /** @param {Lab & ReloadingLab} lab */
    activate: (lab) => {
      openAsNotebooks(lab);
      reloadOnChange(lab);
    },
  };
  const page = /** @type {{_JUPYTERLAB?: Record<string, object>}} */ (globalThis);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.knightbook = { init() {}, get: async () => () => plugin };
}
