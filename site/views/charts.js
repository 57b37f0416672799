/** Charts on uPlot: lines, stacked shares, bars and histograms. Each is a function for a template. */
import { html, nothing, render } from "lit-html";
import { drawMarks } from "./marks.js";
import { legend, number, significant, TICK_FIGURES } from "./text.js";
import { colour, font, theme, useStyles } from "./theme.js";

/**
 * @typedef {import("uplot")} uPlot
 * @typedef {object} Series
 * @property {string} label
 * @property {string} colour A name from the palette.
 * @property {ArrayLike<number | null>} values A line runs on past null, and breaks at NaN or an infinity.
 * @property {number} [width]
 * @property {boolean} [dashed]
 * @property {{low: number, high: number}[]} [band] A shaded range at each x.
 * @property {boolean} [dots] Points, and no line between them.
 *
 * @typedef {object} Chart
 * @property {string} label What the chart shows, for those who cannot see it.
 * @property {ArrayLike<number>} x Ascending.
 * @property {Series[]} series
 * @property {string} [xLabel]
 * @property {string} [yLabel]
 * @property {[number, number]} [xRange]
 * @property {[number, number]} [yRange]
 * @property {number} [height] In pixels.
 * @property {string[]} [names] Words to write in place of x = 0, 1, 2...
 * @property {{x: number, label?: string}[]} [marks] Vertical rules.
 * @property {boolean} [legend] Shown unless false.
 * @property {number} [at] The x that a line's legend reads out. By default, the last.
 * @property {(x: number) => void} [onPick] Called with the x nearest to a click, or under the cursor at Enter.
 *
 * @typedef {Chart & {kind: "lines" | "shares" | "bars"}} Spec
 */

const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((ten) => [ten, 2 * ten, 5 * ten]);
/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const NOWHERE = { left: -10, top: -10 };
/** uPlot works to a fixed number of decimals, so values beyond this power of ten are plotted in a larger or smaller unit. */
const MOST_EXPONENT = 6;
const [LEAST_AXIS_PIXELS, TICK_GAP_PIXELS, LETTER_PIXELS] = [42, 4, 6];

/** @type {typeof import("uplot")} It is large, so it is loaded with the first chart. */
let Plot;

async function loadPlot() {
  [{ default: Plot }] = await Promise.all([import("uplot"), useStyles("vendor/uplot.css")]);
}

/** Each series as the running total of shares, last first, so that each is painted over the one above. @param {Spec} spec */
function stacked({ x, series }) {
  const totals = Array.from(x, (_, i) => series.reduce((sum, { values }) => sum + (values[i] ?? 0), 0));
  let below = totals.map(() => 0);
  const layers = series.map(({ values }) => {
    below = below.map((share, i) => share + (values[i] ?? 0) / (totals[i] || 1));
    return below;
  });
  return layers.reverse();
}

/** The power of ten that the y axis counts in. @param {Spec} spec */
function unitOf({ kind, series, yRange }) {
  const values = yRange ?? series.flatMap((one) => Array.from(one.values));
  const sizes = values.map((value) => Math.abs(value ?? 0)).filter(Number.isFinite);
  const exponent = Math.floor(Math.log10(sizes.reduce((a, b) => Math.max(a, b), 0) || 1));
  return kind !== "shares" && Math.abs(exponent) > MOST_EXPONENT
    ? Number(`1e${Math.max(exponent, -323)}`)
    : 1;
}

/** To uPlot, null is a gap and undefined is not. @param {number | null} value @param {number} unit */
const plotted = (value, unit) => (value == null ? undefined : Number.isFinite(value) ? value / unit : null);

/** The points of a line that have no neighbour to join. @param {uPlot} plot @param {number} series */
function lonePoints(plot, series) {
  const points = [...Array.from(plot.data[series]).entries()].filter(([, value]) => value !== undefined);
  const isGap = (/** @type {number} */ place) => points[place]?.[1] == null;
  return points.flatMap(([index], place) =>
    !isGap(place) && isGap(place - 1) && isGap(place + 1) ? index : [],
  );
}

/** Room for the widest label. @param {uPlot} plot @param {string[] | null} labels */
function axisWidth({ ctx: context }, labels) {
  context.save();
  context.font = font(11);
  const widths = (labels ?? []).map((label) => context.measureText(label).width + 2 * TICK_GAP_PIXELS);
  context.restore();
  return Math.ceil(Math.max(LEAST_AXIS_PIXELS, ...widths));
}

/** @param {Spec} spec @returns {import("uplot").Series[]} */
function styles({ kind, series }) {
  const points = { show: false };
  if (kind === "shares")
    return series.map((one) => ({ fill: () => colour(one.colour), width: 0, points })).reverse();
  return series.map((one, place) => {
    const stroke = () => colour(one.colour);
    if (kind === "bars") return { fill: stroke, width: 0, points, paths: bars(place, series.length) };
    if (one.dots) return { stroke, paths: () => null, points: { show: true, size: 5, fill: stroke } };
    const dash = one.dashed ? [2 * devicePixelRatio, 3 * devicePixelRatio] : undefined;
    const lone = { show: false, filter: lonePoints, fill: stroke };
    return { stroke, width: one.width ?? 1.5, dash, points: lone };
  });
}

/** The distance between neighbouring bars. @param {ArrayLike<number>} x */
const spacing = (x) => (x.length > 1 ? x[1] - x[0] : 1);

/** Bars that stand at `place` in each group of `count`. @param {number} place @param {number} count */
function bars(place, count) {
  /** @param {uPlot} plot */
  const width = (plot) => (0.86 * spacing(plot.data[0])) / count;
  return Plot.paths.bars?.({
    disp: {
      x0: {
        unit: 1,
        values: (plot) => Array.from(plot.data[0], (x) => x + (place - count / 2) * width(plot)),
      },
      size: { unit: 1, values: (plot) => [width(plot)] },
    },
  });
}

class ChartElement extends HTMLElement {
  #spec = /** @type {Spec} */ ({});
  /** @type {uPlot | undefined} */
  #plot;
  /** What the plot was built for; new data alone does not rebuild it. */
  #shape = "";
  #width = 0;
  #unit = 1;
  #area = Object.assign(document.createElement("div"), { className: "plot", role: "img", tabIndex: 0 });
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === this.#width) return;
    this.#width = contentRect.width;
    requestAnimationFrame(this.#refresh);
  });

  connectedCallback() {
    this.#resizes.observe(this);
    theme.addEventListener("change", this.#refresh);
    this.#area.onkeydown = (event) => this.#press(event);
    if (!Plot) loadPlot().then(this.#refresh);
    this.#area.onblur = () => this.#plot?.setCursor(NOWHERE);
    this.#refresh();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    theme.removeEventListener("change", this.#refresh);
    this.#plot?.destroy();
    this.#shape = "";
  }

  /** @param {Spec} spec */
  set spec(spec) {
    this.#spec = spec;
    this.#refresh();
  }

  #refresh = () => {
    if (!this.isConnected) return;
    const { kind, x, series, height = 200, label, xLabel, yLabel } = this.#spec;
    this.#area.ariaLabel = label;
    this.#area.style.height = `${height}px`;
    this.#renderLegend();
    if (!this.#width || !Plot) return;
    this.#unit = unitOf(this.#spec);
    const columns =
      kind === "shares"
        ? stacked(this.#spec)
        : series.map(({ values }) => Array.from(values, (value) => plotted(value, this.#unit)));
    const data = /** @type {import("uplot").AlignedData} */ ([Array.from(x), ...columns]);
    const looks = series.map((one) => ({ ...one, values: null, label: null, band: null }));
    const shape = JSON.stringify([kind, this.#width, height, xLabel, yLabel, looks, this.#unit]);
    if (shape === this.#shape) return this.#plot?.setData(data);
    if (this.#shape) this.#plot?.destroy();
    this.#shape = shape;
    this.#plot = new Plot(this.#options(height), data, this.#area);
    this.#plot.over.addEventListener("click", () => this.#pick());
  };

  #pick() {
    const index = this.#plot?.cursor.idx;
    if (index != null) this.#spec.onPick?.(this.#spec.x[index]);
  }

  /** Keys move the cursor as a pointer does, starting from the last point. @param {KeyboardEvent} event */
  #press(event) {
    const [plot, { x }] = [this.#plot, this.#spec];
    if (event.key === "Enter") this.#pick();
    if (!plot || !x.length || !(event.key in MOVES)) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(x.length - 1, (plot.cursor.idx ?? x.length) + MOVES[event.key]));
    plot.setCursor({ left: plot.valToPos(x[index], "x"), top: 0 });
  }

  /** The legend reads out the values under the pointer, or else those of a line at `at`. */
  #renderLegend() {
    const { kind, x, series, xLabel, names, at = Infinity, legend: shown = series.length > 1 } = this.#spec;
    const hovered = this.#plot?.cursor.idx;
    /** A line may end before the others do. @param {Series["values"]} values */
    const latest = (values) => Array.from(values).findLast((value, place) => value != null && x[place] <= at);
    /** @param {Series["values"]} values */
    const readout = (values) => number(hovered == null ? latest(values) : values[hovered]);
    const keys = series.map(({ label, colour, dashed, dots, values }) => ({
      label,
      colour,
      mark: kind === "lines" && !dots ? `stroke ${dashed ? "dashed" : ""}` : "",
      value: hovered != null || (kind === "lines" && x.length) ? readout(values) : "",
    }));
    this.#area.title = hovered == null ? "" : `${xLabel ?? ""} ${names?.[hovered] ?? number(x[hovered])}`;
    render(html`${this.#area}${shown ? legend(keys) : nothing}`, this);
  }

  /** @param {number} height @returns {import("uplot").Options} */
  #options(height) {
    const { kind, x, xLabel, yLabel, names } = this.#spec;
    const axis = {
      stroke: () => colour("muted"),
      font: font(11),
      labelFont: font(11, 500),
      labelSize: 16,
      ticks: { show: false },
      gap: TICK_GAP_PIXELS,
    };
    const whole = Array.from(x).every(Number.isInteger);
    // Names that would run together get a line for each word.
    const isCrowded = names?.some(
      (name) => name.length * LETTER_PIXELS * names.length > this.#width - LEAST_AXIS_PIXELS,
    );
    const lines = isCrowded ? Math.max(...(names ?? []).map((name) => name.split(" ").length)) : 1;
    /** @param {number} tick */
    const nameAt = (tick) => (this.#spec.names?.[tick] ?? "").replaceAll(" ", isCrowded ? "\n" : " ");
    /** @param {number} tick */
    const yText = (tick) => {
      if (kind === "shares") return `${Math.round(tick * 100)}%`;
      const value = tick * this.#unit;
      return Number.isFinite(value) ? significant(value, TICK_FIGURES) : "";
    };
    return {
      width: this.#width,
      height,
      padding: [10, 12, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
      series: [{}, ...styles(this.#spec)],
      scales: {
        x: { time: false, range: () => this.#xRange() },
        y: { range: (_, low, high) => this.#yRange(low, high) },
      },
      axes: [
        {
          ...axis,
          label: xLabel,
          size: 9 + 13 * lines,
          lineGap: 1.15,
          grid: { show: false },
          ...(whole && { incrs: WHOLE_STEPS }),
          ...(names && { space: 1 }),
          values: (_, ticks) => ticks.map((tick) => (names ? nameAt(tick) : significant(tick, TICK_FIGURES))),
        },
        {
          ...axis,
          label: yLabel,
          size: axisWidth,
          grid: { stroke: () => colour("line"), width: 1 },
          values: (_, ticks) => ticks.map(yText),
        },
      ],
      hooks: {
        setCursor: [() => this.#renderLegend()],
        drawAxes: [(plot) => this.#drawBands(plot)],
        draw: [(plot) => this.#drawMarks(plot)],
      },
    };
  }

  /** @returns {[number, number]} */
  #xRange() {
    const { kind, x, xRange } = this.#spec;
    if (xRange) return xRange;
    if (!x.length) return [0, 10];
    const margin = kind === "bars" || x.length === 1 ? 0.6 * spacing(x) : 0;
    return [x[0] - margin, x[x.length - 1] + margin];
  }

  /** @param {number | null} low @param {number | null} high @returns {import("uplot").Range.MinMax} */
  #yRange(low, high) {
    const { kind, yRange, series } = this.#spec;
    /** uPlot would give values that are all 0 an axis up to 100. @type {(from: number, to: number) => import("uplot").Range.MinMax} */
    const padded = (from, to) => (from || to ? Plot.rangeNum(from, to, 0.1, true) : [0, 1]);
    if (yRange) return [yRange[0] / this.#unit, yRange[1] / this.#unit];
    if (kind === "shares" || low === null || high === null) return [0, 1];
    if (kind === "bars") return padded(Math.min(0, low), Math.max(0, high));
    const edges = series
      .flatMap(({ band = [] }) => band.flatMap((range) => [range.low, range.high]))
      .map((edge) => edge / this.#unit)
      .filter(Number.isFinite);
    return padded(Math.min(low, ...edges), Math.max(high, ...edges));
  }

  /** @param {uPlot} plot */
  #drawBands(plot) {
    const { x, series } = this.#spec;
    for (const { band, colour: name } of series.filter((one) => one.band)) {
      const edge = (/** @type {"low" | "high"} */ side) =>
        (band ?? []).map((range, i) => [
          plot.valToPos(x[i], "x", true),
          plot.valToPos(range[side] / this.#unit, "y", true),
        ]);
      const outline = new Path2D();
      for (const [left, top] of [...edge("high"), ...edge("low").reverse()]) outline.lineTo(left, top);
      plot.ctx.save();
      plot.ctx.fillStyle = colour(name, 0.16);
      plot.ctx.fill(outline);
      plot.ctx.restore();
    }
  }

  /** @param {uPlot} plot */
  #drawMarks(plot) {
    const { ctx: context, bbox } = plot;
    const ratio = devicePixelRatio;
    const [left, top, width, height] = [bbox.left, bbox.top, bbox.width, bbox.height].map((n) => n / ratio);
    const marks = (this.#spec.marks ?? []).map(({ x, label }) => ({
      at: left + plot.valToPos(x, "x"),
      label,
    }));
    context.save();
    context.scale(ratio, ratio);
    drawMarks(context, marks, { left, top, right: left + width, bottom: top + height });
    context.restore();
  }
}
customElements.define("ui-chart", ChartElement);

/** @param {Spec} spec */
const chartOf = (spec) => html`<ui-chart .spec=${spec}></ui-chart>`;

/** @param {Chart} chart */
export const lineChart = (chart) => chartOf({ ...chart, kind: "lines" });

/** Counts as stacked shares of their total, such as the sizes of species. @param {Chart} chart */
export const sharesChart = (chart) => chartOf({ ...chart, kind: "shares" });

/** Bars at evenly spaced `x`, or over `names`. @param {Omit<Chart, "x"> & {x?: ArrayLike<number>}} chart */
export const barChart = (chart) =>
  chartOf({ x: chart.names?.map((_, i) => i) ?? [], ...chart, kind: "bars" });

/**
 * How many of `values` fall in each bin. A bin is centred on a multiple of `binWidth`.
 * @param {Omit<Chart, "x" | "series"> & {values: ArrayLike<number>, binWidth?: number, colour?: string}} chart
 */
export function histogram({ values, binWidth = 1, colour = "mean", ...chart }) {
  const bins = Array.from(values, (value) => Math.round(value / binWidth))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const counts = Array(bins.length ? bins[bins.length - 1] - bins[0] + 1 : 0).fill(0);
  for (const bin of bins) counts[bin - bins[0]] += 1;
  const x = counts.map((_, i) => (bins[0] + i) * binWidth);
  return barChart({ ...chart, x, series: [{ label: "Count", colour, values: counts }] });
}

/** @typedef {{generation: number, best: number, mean: number, worst: number, unseen: number | null}} Scores */

/**
 * A run's history. Thin lines are the scores that selection saw; the thick one is the honest score.
 * A lasting world, whose records count births, has no unseen episodes.
 * @param {Scores[]} records @param {Partial<Chart>} [options]
 */
export function fitnessChart(records, options) {
  /** @param {keyof Scores} key */
  const column = (key) => records.map((record) => record[key]);
  return lineChart({
    label: "Fitness by generation",
    xLabel: "Generation",
    yLabel: "Fitness",
    x: records.map((record) => record.generation),
    xRange: [1, Math.max(10, records.at(-1)?.generation ?? 0)],
    series: [
      { label: "Best", colour: "best", values: column("best"), width: 1 },
      { label: "Mean", colour: "mean", values: column("mean") },
      { label: "Worst", colour: "worst", values: column("worst"), dashed: true },
      { label: "Champion on unseen episodes", colour: "unseen", values: column("unseen"), width: 2.75 },
    ].slice(0, records[0] && "births" in records[0] ? -1 : undefined),
    ...options,
  });
}
