// Hands ECharts to the element. Script in script.go calls these two functions.

/**
 * Runs a UMD bundle as CommonJS, so that RequireJS cannot capture it.
 * @param {(exports: object, module: object, define: undefined) => void} bundle
 */
export function evaluate(bundle) {
  const exports = {};
  bundle(exports, { exports }, undefined);
  return "init" in exports ? /** @type {import("./types.js").ECharts} */ (exports) : null;
}

/** @param {import("./types.js").ECharts | null} echarts */
export function provide(echarts) {
  globalThis.knightbookECharts ??= echarts;
  dispatchEvent(new Event("knightbook-echarts"));
}
