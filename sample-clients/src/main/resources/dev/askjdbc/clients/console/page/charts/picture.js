// The picture that ask_chart suggests for an answer.

/** @import {Answer} from "../types.js" */
/** @import {Plot} from "./series.js" */
import { columnIndex } from "../answer/columns.js";
import { h } from "../dom.js";
import { readable } from "../format.js";
import { colour } from "../frame/theme.js";
import { chart, grid, labelAxis, nameAxis, tooltip, valueAxis } from "./chart.js";
import { MOST_SERIES, plotsOf } from "./series.js";

const DATE = /^\d{4}-\d\d(-\d\d( [\d:.]+)?)?$/;
const HEIGHT = 260;

/** @param {Answer} answer */
export function pictureOf(answer) {
  const suggested = answer.chart;
  if (suggested?.type === "number") {
    return [numbers(answer, suggested.y)];
  }
  const draw = suggested && { bar: bars, line: lines, scatter }[suggested.type];
  const pictures = draw ? plotsOf(answer, suggested).map((plot) => draw(plot)) : [];
  if (pictures.length === 0 && suggested?.series) {
    const { x, series } = suggested;
    const needs = `at most ${MOST_SERIES} values of ${series}, each with one row for each ${x}`;
    return [h("p", { class: "hint" }, `There is no chart, because it needs ${needs}.`)];
  }
  return pictures;
}

/**
 * @param {Answer} answer
 * @param {string[]} names
 */
function numbers(answer, names) {
  const tiles = names.map((name) => {
    const value = answer.rows[0]?.[columnIndex(answer, name)];
    return h("div", {}, h("dt", {}, name), h("dd", {}, readable(value)));
  });
  return h("dl", { class: "facts large" }, tiles);
}

/** @param {Plot} plot */
function bars(plot) {
  const { caption, labels, series } = plot;
  const height = 40 + labels.length * (18 + 12 * series.length) + (series.length > 1 ? 30 : 0);
  return chart(caption, height, (width) => ({
    ...legend(plot),
    tooltip: figuresAtPointer(plot),
    xAxis: valueAxis(width),
    yAxis: nameAxis(labels, width),
    series: series.map(({ name, values }) => ({
      type: "bar",
      name,
      data: values,
      barMaxWidth: 20,
      itemStyle: { borderRadius: 3 },
    })),
  }));
}

/**
 * Dates and numbers are put in order, and dates to scale. Other labels keep the answer's order.
 * @param {Plot} unordered
 */
function lines(unordered) {
  const dated = unordered.labels.every((label) => DATE.test(label));
  const numbered = unordered.labels.every((label) => /^\d+$/.test(label));
  const plot = dated || numbered ? inOrder(unordered) : unordered;
  const { caption, labels, series } = plot;
  return chart(caption, HEIGHT, (width) => ({
    ...legend(plot),
    tooltip: figuresAtPointer(plot),
    xAxis: { ...labelAxis(), ...(dated ? { type: "time" } : { type: "category", data: labels }) },
    yAxis: valueAxis(width),
    series: series.map(({ name, values }) => ({
      type: "line",
      name,
      data: dated ? values.map((value, index) => [labels[index], value]) : values,
      symbol: "circle",
      symbolSize: labels.length > 60 ? 2 : 6,
    })),
  }));
}

/** @param {Plot} plot */
function scatter({ caption, labels, series: [{ values }] }) {
  const data = labels.map((label, index) => [label, values[index]]);
  return chart(caption, HEIGHT, (width) => ({
    tooltip: tooltip("item", ([point]) => [point.data.map(readable).join(", ")]),
    xAxis: { ...valueAxis(width), scale: true },
    yAxis: { ...valueAxis(width), scale: true },
    series: [{ type: "scatter", data, symbolSize: 7 }],
  }));
}

/** @param {Plot} plot */
function inOrder({ caption, labels, series }) {
  const order = [...labels.keys()].sort((a, b) =>
    labels[a].localeCompare(labels[b], "en", { numeric: true }),
  );
  return {
    caption,
    labels: order.map((index) => labels[index]),
    series: series.map(({ name, values }) => ({ name, values: order.map((i) => values[i]) })),
  };
}

/** @param {Plot} plot */
function legend(plot) {
  if (plot.series.length === 1) {
    return {};
  }
  return {
    grid: grid({ top: 36 }),
    legend: {
      type: "scroll",
      left: 0,
      icon: "roundRect",
      itemWidth: 14,
      textStyle: { color: colour("text") },
      pageTextStyle: { color: colour("muted") },
      inactiveColor: colour("muted"),
    },
  };
}

/** @param {Plot} plot */
function figuresAtPointer({ labels, series }) {
  return tooltip("axis", (points) => [
    labels[points[0].dataIndex],
    ...points.map(({ seriesIndex, dataIndex }) => {
      const { name, values } = series[seriesIndex];
      return `${name}: ${readable(values[dataIndex])}`;
    }),
  ]);
}
