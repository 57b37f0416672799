/** How a comparison is drawn: curves with bands, a dot for each seed, and effects with their intervals. */

import { html, nothing } from "lit-html";
import { lineChart } from "./charts.js";
import { legend, number, roundTicks, significant, TICK_FIGURES } from "./text.js";
import { speciesColour, useStyles } from "./theme.js";

/**
 * These follow evolarium.experiments.compare.
 * @typedef {{mean: number, low: number, high: number}} Interval
 * @typedef {{seed: number, value: number | null, digest: string, link: string}} Dot An invalid value is null.
 * @typedef {{name: string, runs: Dot[], mean: Interval | null, curve: (Interval | null)[], effect: Interval | null, verdict: string, invalid: number}} RecipeResult
 * @typedef {{terms: any, label: string, curve_label: string, spent: number[], recipes: RecipeResult[], warnings: string[]}} Report
 * @typedef {{at: (value: number) => string, ticks: number[]}} Scale
 */

await useStyles("views/comparison.css");

const TICKS = 4;
const MOST_DECIMALS = 6;
/** @type {Record<string, string>} */
const SIDES = { higher: "positive", sooner: "positive", lower: "negative", later: "negative" };
const DOT_ROWS = [0, -1, 1];

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} fragment */
export const inLab = (fragment) => `${document.body.dataset.root}lab/#${fragment}`;

/** An interval, with as many decimals as its width calls for. @param {Interval} interval */
export function span({ mean, low, high }, { signed = false } = {}) {
  const needed = Math.max(0, Math.ceil(1.2 - Math.log10(high - low)));
  const digits = needed <= MOST_DECIMALS ? needed : undefined;
  const text = (/** @type {number} */ value) => (signed && value > 0 ? "+" : "") + number(value, digits);
  // Such as that of a single run.
  if (low === high) return html`<b>${text(mean)}</b>`;
  return html`<b>${text(mean)}</b> <span class="muted">(${text(low)} to ${text(high)})</span>`;
}

/** Places values along a track. @param {number[]} values @returns {Scale} */
export function scaleOf(values) {
  const finite = values.filter(Number.isFinite);
  const [least, most] = finite.length ? [Math.min(...finite), Math.max(...finite)] : [0, 0];
  const margin = 0.07 * (most - least || Math.abs(most)) || 1;
  const [low, high] = [least - margin, most + margin];
  const ticks = roundTicks(low, high, TICKS);
  return { at: (value) => `${(100 * (value - low)) / (high - low)}%`, ticks };
}

/** @param {Scale} scale */
export const axis = ({ at, ticks }) =>
  html`<span class="axis" aria-hidden="true">${ticks.map((tick) => html`<i style="left: ${at(tick)}">${significant(tick, TICK_FIGURES)}</i>`)}</span>`;

/** @param {Scale} scale @param {Interval} interval */
const bar = ({ at }, { mean, low, high }) =>
  html`<i class="interval" style="left: ${at(low)}; right: calc(100% - ${at(high)})"></i><i class="centre" style="left: ${at(mean)}"></i>`;

/** An effect against the line of no difference. It is solid only if it clears the line. @param {Scale} scale @param {Interval} effect @param {string} verdict */
export function effectTrack(scale, effect, verdict) {
  const side = SIDES[verdict] ?? "muted";
  return html`<span class="track effect ${side === "muted" ? "unsure" : ""}" style="--key: var(--${side})" aria-hidden="true">
    <i class="zero" style="left: ${scale.at(0)}"></i>${bar(scale, effect)}</span>`;
}

/** @param {Report} report */
function curves({ spent, recipes, curve_label }) {
  const series = recipes.map(({ name, curve }, place) => ({
    label: name,
    colour: speciesColour(place),
    width: 2,
    dashed: place === 0,
    values: spent.map((_, n) => curve[n]?.mean ?? Number.NaN),
    band: curve.every((point) => point !== null) ? curve : undefined,
  }));
  const yLabel = sentence(curve_label);
  const chart = lineChart({
    label: `${yLabel} by episodes, with 95% bands`,
    x: spent,
    xRange: [0, 1.04 * spent[spent.length - 1]],
    series,
    xLabel: "Episodes",
    yLabel,
    height: 230,
    legend: false,
  });
  const keys = series.map(({ label, colour, dashed }) => ({
    label,
    colour,
    mark: dashed ? "stroke dashed" : "stroke",
  }));
  return html`<div class="stack">${chart}${legend(keys)}</div>`;
}

/** @param {Dot[]} runs */
const valid = (runs) => runs.flatMap(({ value, ...run }) => (value === null ? [] : [{ ...run, value }]));

/** A run that has a link opens in the Lab. @param {Pick<Report, "recipes" | "label">} report */
export function dots({ recipes, label }) {
  const ends = recipes.flatMap(({ mean }) => (mean ? [mean.low, mean.high] : []));
  const scale = scaleOf([...ends, ...recipes.flatMap(({ runs }) => valid(runs).map(({ value }) => value))]);
  const rows = recipes.map(({ name, runs, mean, invalid }, place) => {
    // Neighbours in value take turns at three heights, so that none hides another.
    const marks = valid(runs)
      .toSorted((a, b) => a.value - b.value)
      .map(({ seed, value, link }, n) => {
        const style = `left: ${scale.at(value)}; --row: ${DOT_ROWS[n % DOT_ROWS.length]}`;
        const title = `Seed ${seed}: ${number(value)}${link ? ". Open it in the Lab" : ""}`;
        return link
          ? html`<a class="dot" href=${inLab(link)} target="_blank" title=${title} aria-label=${title} style=${style}></a>`
          : html`<i class="dot" title=${title} style=${style}></i>`;
      });
    return html`<div class="strip" style="--key: var(--${speciesColour(place)})">
      <div class="row"><span class="recipe">${name}</span><span class="end">${mean ? span(mean) : invalid ? "–" : nothing}${invalid ? ` · ${invalid} invalid` : nothing}</span></div>
      <span class="track">${mean ? bar(scale, mean) : nothing}${marks}</span>
    </div>`;
  });
  return html`<div class="seed-rows">${rows}${axis(scale)}<p class="help">${sentence(label)}, a dot for each seed</p></div>`;
}

/** @param {Pick<Report, "terms" | "recipes">} report */
export function verdicts({ terms, recipes: [baseline, ...rivals] }) {
  const effects = rivals.flatMap(({ effect }) => (effect ? [effect] : []));
  if (!rivals.some(({ verdict }) => verdict))
    return html`<p class="muted">The verdict waits for the last run: an early look breeds false claims.</p>`;
  const scale = scaleOf([0, ...effects.flatMap(({ low, high }) => [low, high])]);
  const rows = rivals.map(({ name, verdict, effect }) => {
    const [rival, first] = [name, baseline.name].map((text) => html`<span class="recipe">${text}</span>`);
    const words =
      verdict === "cannot tell"
        ? html`<strong>Cannot tell</strong> ${rival} from ${first}`
        : html`${rival} ${terms.objective === "solving" ? "solves it" : "scores"} <strong>${verdict}</strong> than ${first}`;
    return html`<div data-verdict=${verdict}><p>${words}</p>
      ${effect ? html`<p>${span(effect, { signed: true })}</p>${effectTrack(scale, effect, verdict)}` : html`<p>–</p>`}</div>`;
  });
  return html`<div class="panel verdicts" role="status">${rows}</div>`;
}

/** @param {Report} report */
export const comparison = (report) =>
  html`<div class="columns">${curves(report)}${dots(report)}</div>${verdicts(report)}`;
