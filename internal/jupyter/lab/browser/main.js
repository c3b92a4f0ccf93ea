// What `knightbook lab` adds to JupyterLab for the length of a session.
// extension.go calls register, after the script that defines <knight-figure>.

/** @import { Lab } from "./markdown.js" */
/** @import { Lab as ReloadingLab } from "./reload.js" */
/** @import { Application, CellWidget, Jupyter, Panel, Renderers, SharedScope } from "./types.js" */
import { html } from "../../../live/browser/dom.js";
import { followCaptions } from "./captions.js";
import { Inputs } from "./inputs.js";
import { openAsNotebooks } from "./markdown.js";
import { redirectLinks } from "./playground.js";
import { reloadOnChange } from "./reload.js";
import { addRenderers } from "./renderers.js";

/**
 * @typedef {object} Settings
 * @property {string} playground the playground's file name, if it lies beside this script, or ""
 * @property {string} styles
 */

/**
 * Presents the plugin as a prebuilt extension does: as a container of webpack's module federation.
 * @param {Settings} settings
 */
export function register({ playground, styles }) {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  if (playground) redirectLinks(new URL(playground, script.src));
  document.head.append(html("style", {}, styles));
  /** @type {SharedScope} */
  let scope = {};
  const makePlugins = async () => {
    const jupyter = await loadShared(scope);
    return [
      {
        id: "knightbook:markdown",
        autoStart: true,
        /** @param {Lab & ReloadingLab} lab */
        activate: (lab) => {
          openAsNotebooks(lab);
          reloadOnChange(lab);
        },
      },
      {
        id: "knightbook:outputs",
        autoStart: true,
        requires: [jupyter.IRenderMimeRegistry],
        /** @param {Application} lab @param {Renderers} renderers */
        activate: (lab, renderers) => {
          addRenderers(renderers);
          lab.docRegistry.addWidgetExtension("Notebook", {
            createNew: (panel) => followCells(panel, jupyter),
          });
        },
      },
    ];
  };
  const page = /** @type {{_JUPYTERLAB?: Record<string, object>}} */ (globalThis);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.knightbook = {
    init: (/** @type {SharedScope} */ shared) => {
      scope = shared;
    },
    get: async () => {
      const plugins = await makePlugins();
      return () => plugins;
    },
  };
}

/** Returns what we use of the packages that JupyterLab shares. @param {SharedScope} scope @returns {Promise<Jupyter>} */
async function loadShared(scope) {
  const names = ["@jupyterlab/rendermime", "@jupyterlab/notebook", "@lumino/widgets"];
  const loading = names.map(async (name) => (await Object.values(scope[name])[0].get())());
  return Object.assign({}, ...(await Promise.all(loading)));
}

/** Gives each code cell of a notebook its captions and controls, once it is shown. @param {Panel} panel @param {Jupyter} jupyter */
function followCells(panel, jupyter) {
  /** @type {WeakSet<CellWidget>} */
  const known = new WeakSet();
  const follow = () => {
    for (const cell of panel.isDisposed ? [] : panel.content.widgets) {
      if (known.has(cell) || cell.model.type !== "code") continue;
      known.add(cell);
      cell.ready.then(() => {
        if (cell.isDisposed) return;
        followCaptions(panel, cell);
        new Inputs(panel, cell, jupyter);
      });
    }
  };
  panel.content.modelContentChanged.connect(() => queueMicrotask(follow));
  panel.context.ready.then(follow);
}
