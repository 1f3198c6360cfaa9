// Arranges an answer's rows as the series that ask_chart suggests.

/** @import {Answer, Chart} from "../types.js" */
import { columnIndex } from "../answer/columns.js";
import { SERIES_COLOURS } from "./chart.js";

/**
 * @typedef {{name: string, values: (string | null)[]}} Series one value for each label
 * @typedef {{caption: string, labels: string[], series: Series[]}} Plot
 */

/** On one axis, a series this many times smaller than another could not be seen. */
const DWARFED = 20;

/** The most values of a column that get a series each. */
export const MOST_SERIES = 4 * SERIES_COLOURS;

/**
 * Plots that between them hold every series, or none where they would hide rows or be unreadable.
 * @param {Answer} answer
 * @param {Chart} suggested
 * @returns {Plot[]}
 */
export function plotsOf(answer, suggested) {
  const x = columnIndex(answer, suggested.x);
  const y = suggested.y.map((name) => columnIndex(answer, name));
  if (x < 0 || !y.every((column) => answer.columns[column]?.numeric)) {
    return [];
  }
  if (suggested.series) {
    const by = columnIndex(answer, suggested.series);
    return by < 0 ? [] : y.flatMap((column) => pivot(answer, x, column, by));
  }
  const measures = y.map((column) => ({
    name: answer.columns[column].name,
    values: answer.rows.map((row) => row[column]),
  }));
  return byScale(measures).map((series) => ({
    caption: `${series.map(({ name }) => name).join(", ")} by ${suggested.x}`,
    labels: answer.rows.map((row) => row[x] ?? "NULL"),
    series,
  }));
}

/**
 * Groups the measures that can share an axis and have a colour each. Zeros fit any axis.
 * @param {Series[]} measures
 */
function byScale(measures) {
  const sized = measures.map((series) => ({
    series,
    peak: series.values.reduce((most, value) => Math.max(most, Math.abs(Number(value))), 0),
  }));
  /** @type {(typeof sized)[]} */
  const groups = [];
  for (const next of sized) {
    const fitting = groups.find((group) => {
      const peaks = [...group, next].map(({ peak }) => peak).filter((peak) => peak > 0);
      return group.length < SERIES_COLOURS && Math.max(...peaks) <= DWARFED * Math.min(...peaks);
    });
    if (fitting) {
      fitting.push(next);
    } else {
      groups.push([next]);
    }
  }
  return groups.map((group) => group.map(({ series }) => series));
}

/**
 * A series for each value of a column, in as many plots as it takes to give each its own colour.
 * @param {Answer} answer
 * @param {number} x
 * @param {number} y
 * @param {number} by
 * @returns {Plot[]}
 */
function pivot({ columns, rows }, x, y, by) {
  const distinct = (/** @type {number} */ column) => [...new Set(rows.map((row) => row[column]))];
  const [labels, names] = [distinct(x), distinct(by)];
  const cells = new Map(rows.map((row) => [JSON.stringify([row[x], row[by]]), row[y]]));
  if (cells.size < rows.length || names.length > MOST_SERIES) {
    return [];
  }
  const series = names.map((name) => ({
    name: name ?? "NULL",
    values: labels.map((label) => cells.get(JSON.stringify([label, name])) ?? null),
  }));
  const caption = `${columns[y].name} by ${columns[x].name} and ${columns[by].name}`;
  const count = Math.ceil(series.length / SERIES_COLOURS);
  const size = Math.ceil(series.length / count);
  return Array.from({ length: count }, (_, index) => ({
    caption: count > 1 ? `${caption} (${index + 1} of ${count})` : caption,
    labels: labels.map((label) => label ?? "NULL"),
    series: series.slice(index * size, (index + 1) * size),
  }));
}
