// The data of a go-echarts chart, as rows for a CSV.

/** @import { Layer, PanelData } from "./types.js" */
/** @import { Options } from "./custom.js" */
/** @import { Row } from "./row.js" */
import { listOf, optionAt } from "./custom.js";
import { column } from "./row.js";

/** What the values of an item mean, in the charts that have no axis for each. @type {Record<string, string[] | undefined>} */
const MEANINGS = {
  boxplot: ["least", "lower quartile", "median", "upper quartile", "most"],
  candlestick: ["open", "close", "lowest", "highest"],
  themeRiver: ["time", "value", "name"],
};

/** The column of a value that has neither a name nor a meaning. @param {number} k */
function unnamed(k) {
  return `dimension ${k + 1}`;
}

/** What names each of an item's values, and lists its categories. @param {Options} option @param {Options} series @returns {Options[]} */
function dimensionsOf(option, series) {
  const meanings = MEANINGS[String(series.type)];
  if (meanings) return meanings.map((role) => ({ role }));
  if (series.type === "radar") return listOf(listOf(option.radar)[0]?.indicator);
  if (series.type === "parallel") {
    const axes = listOf(option.parallelAxis);
    return axes.map((_, k) => axes.find(({ dim = 0 }) => dim === k) ?? {});
  }
  if (series.coordinateSystem === "calendar") return [{ role: "date" }, { role: "value" }];
  const [x, y] = axesOf(option, series);
  return [{ ...x, role: "x" }, { ...y, role: "y" }, { role: "value" }];
}

/** @param {Options} option @param {Options} series */
function axesOf(option, { xAxisIndex = 0, yAxisIndex = 0 }) {
  return [listOf(option.xAxis)[Number(xAxisIndex)], listOf(option.yAxis)[Number(yAxisIndex)]];
}

/** @param {Options} option @param {Options} series @returns {Row[]} */
function seriesRows(option, series) {
  const [x, y] = axesOf(option, series);
  const [along, up] = y?.data && !x?.data ? [y, x] : [x, y];
  const dimensions = dimensionsOf(option, series);
  const [places, categories] = [listOf(along?.data), dimensions.map(({ data }) => listOf(data))];
  /** @param {Options} item @param {number} i @returns {Row[]} */
  const rowsOf = (item, i) => {
    const bare = Array.isArray(item) || !item || typeof item !== "object";
    const values = /** @type {unknown[]} */ (listOf(bare ? item : item.value));
    // An item stands at its turn along the axis, unless its values give its place.
    const inTurn = values.length <= 1 || series.type === "boxplot" || series.type === "candlestick";
    /** @type {Row} */
    const row = {
      series: series.name,
      [column("name", inTurn && along?.name)]: item?.name ?? (inTurn ? places[i] : undefined),
    };
    if (values.length === 1) row[column("value", up?.name)] = values[0];
    else {
      for (const [k, value] of values.entries()) {
        const { role = unnamed(k), name } = dimensions[k] ?? {};
        row[column(String(role), name)] =
          (typeof value === "number" ? categories[k]?.[value] : null) ?? value;
      }
    }
    return [row, ...listOf(item?.children).flatMap(rowsOf)];
  };
  const links = listOf(series.links).map(({ source, target, value }) => ({
    series: series.name,
    source,
    target,
    value,
  }));
  return [...(Array.isArray(series.data) ? series.data : []).flatMap(rowsOf), ...links];
}

/** A dataset is a table already: rows under a header or without one, records, or named columns. @param {Options} dataset @returns {Row[]} */
function datasetRows({ source }) {
  /** @param {unknown[]} names @param {unknown[]} values */
  const rowOf = (names, values) =>
    Object.fromEntries(values.map((value, k) => [column(unnamed(k), names[k]), value]));
  if (!Array.isArray(source)) {
    const [names, lists] = [Object.keys(source ?? {}), Object.values(source ?? {}).map(listOf)];
    const rowAt = (/** @type {number} */ i) => lists.map((list) => list[i]);
    return (lists[0] ?? []).map((_, i) => rowOf(names, rowAt(i)));
  }
  if (!Array.isArray(source[0])) {
    const fieldsOf = (/** @type {unknown} */ record) =>
      Object.entries(typeof record === "object" ? (record ?? {}) : { value: record });
    return source.map((record) =>
      Object.fromEntries(fieldsOf(record).map(([name, value]) => [column("field", name), value])),
    );
  }
  const header = source[0].every((name) => typeof name === "string") ? source[0] : [];
  return source.slice(header.length ? 1 : 0).map((values) => rowOf(header, listOf(values)));
}

/** The items of a go-echarts chart's series and datasets. @param {PanelData} panel @param {Layer[]} layers @returns {Row[]} */
export function customRows(panel, layers) {
  const option = optionAt(panel, layers);
  return [
    ...listOf(option.series).flatMap((series) => seriesRows(option, series)),
    ...listOf(option.dataset).flatMap(datasetRows),
  ];
}
