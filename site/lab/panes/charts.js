/** The charts pane: the run's history in every measure, its records, and all that was done to it. */
import {
  button,
  counted,
  download,
  fitnessChart,
  html,
  legend,
  lineChart,
  nothing,
  number,
  sharesChart,
  speciesColour,
} from "../../kit/index.js";
import { actMarks, censusChart, EVENTS } from "../../views/census.js";
import { chartImage } from "../parts/chart-image.js";
import { empty, subheading } from "../parts/controls.js";
import { measureName, nameOf, score } from "../parts/words.js";

/** @typedef {import("../lab.js").Lab} Lab */

const MOST_SPECIES = 60;
const MOST_SHARE_COLUMNS = 300;
const MOST_MARKS = 40;
const SMALL_CHART_PIXELS = 150;

/** An event's numbers in words. @param {string | undefined} name @param {number[]} values */
function details(name, [first, second, third]) {
  if (name === "drought") return ` for ${first} s, with ${number(100 * second, 0)}% of the growth`;
  return name === "meteor" ? ` of radius ${third} on (${first}, ${second})` : "";
}

/** Changes and interventions, the latest first. @param {Lab["info"]} info */
function journal({ changes, interventions, settings }) {
  /** @param {[string, unknown]} entry */
  const change = ([key, value]) => `${settings.find((one) => one.key === key)?.label ?? key} set to ${value}`;
  /** @param {typeof interventions[0]} act */
  const describe = ({ type, id = 0, strength, name, step, values = [] }) =>
    ({
      cull: `${nameOf(id)} culled`,
      burst: `A burst of mutation, of strength ${strength}`,
      put: `${name ? `“${name}”` : "An individual"} put in`,
      found: `Founded on “${name}”`,
      event: `${EVENTS[name ?? ""]}${details(name, values)}, at step ${step}`,
    })[type];
  return [
    ...changes.flatMap(({ generation, values }) =>
      Object.entries(values).map((entry) => ({ generation, text: change(entry) })),
    ),
    ...interventions.map((act) => ({ generation: act.generation, text: describe(act) })),
  ].sort((a, b) => b.generation - a.generation);
}

/** What every chart over generations shares: a click goes there, and a rule marks each change. @param {Lab} lab */
export function chartOptions({ focus, info }) {
  const changed = [...new Set(journal(info).map(({ generation }) => generation))];
  // A lasting world's record is of a generation's end, so a mark there would come after its effect.
  const lead = info.lasting ? 1 : 0;
  const marks = changed
    .filter((x) => x <= info.generation && x !== focus.pinned)
    .slice(0, MOST_MARKS)
    .map((x) => ({ x: x - lead, label: "✎" }));
  if (focus.pinned) marks.push({ x: focus.pinned, label: String(focus.pinned) });
  return {
    marks,
    at: focus.pinned,
    xLabel: "Generation",
    xRange: /** @type {[number, number]} */ ([1 - lead, Math.max(10, info.generation)]),
    onPick: (/** @type {number} */ generation) => focus.go(generation),
  };
}

/** The counts of a lasting world, with each act named. @param {Lab} lab @param {Partial<import("../../views/charts.js").Chart>} options */
export function livingChart(lab, options) {
  const { info, focus, session } = lab;
  const marks = actMarks(info)
    .filter(({ x }) => x < info.generation)
    .slice(-MOST_MARKS);
  if (focus.pinned) marks.push({ x: focus.pinned, label: String(focus.pinned) });
  return censusChart(session.history, { ...chartOptions(lab), marks, ...options });
}

/** @param {Lab} lab */
export function journalList({ info }) {
  const entries = journal(info).map(
    ({ generation, text }) =>
      html`<li><b>${number(generation, 0)}</b><span>${text}${generation > info.generation ? " (due)" : ""}</span></li>`,
  );
  return html`${subheading("What was done, by generation")}
    ${entries.length ? html`<ul class="lab-list lab-journal">${entries}</ul>` : html`<p class="help">Nothing yet: this run has been left to itself.</p>`}`;
}

/** The largest species in order of age, and the rest as one. @param {any[]} history */
function speciesSeries(history) {
  const stride = Math.ceil(history.length / MOST_SHARE_COLUMNS);
  const records = history.filter((_, place) => place % stride === 0 || place === history.length - 1);
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const { shares } of records)
    for (const [id, count] of Object.entries(shares)) totals.set(id, (totals.get(id) ?? 0) + count);
  const largest = [...totals].sort((a, b) => b[1] - a[1]).slice(0, MOST_SPECIES);
  const ids = largest.map(([id]) => Number(id)).sort((a, b) => a - b);
  const series = ids.map((id) => ({
    label: `Species ${id}`,
    colour: speciesColour(id),
    values: records.map(({ shares }) => shares[id] ?? 0),
  }));
  const rest = records.map(({ population }, place) =>
    series.reduce((left, { values }) => left - values[place], population),
  );
  return {
    x: records.map(({ generation }) => generation),
    series: [...series, { label: "Others", colour: "line", values: rest }],
  };
}

export class Charts {
  #lab;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const lab = this.#lab;
    const { history } = lab.session;
    if (!history.length) return empty("Charts appear with the first generation.");
    const options = chartOptions(lab);
    const x = history.map(({ generation }) => generation);
    /** @param {string} title @param {string} help @param {Record<string, string>} labels By field of a record. */
    const lines = (title, help, labels) => {
      const series = Object.entries(labels).map(([key, label], place) => ({
        label,
        colour: place ? "best" : "mean",
        dashed: place > 0,
        values: history.map((record) => record[key]),
      }));
      return this.#figure(
        title,
        help,
        lineChart({
          ...options,
          label: `${title} by generation`,
          x,
          series,
          height: SMALL_CHART_PIXELS,
          legend: true,
          yRange: series[0].values.some(Boolean) ? undefined : [0, 1],
        }),
      );
    };
    const shares = () =>
      sharesChart({
        ...options,
        ...speciesSeries(history),
        label: "Shares of species by generation",
        height: SMALL_CHART_PIXELS + 40,
        legend: false,
      });
    const named = Object.entries(lab.info.speciesNames).map(([id, name]) => ({
      label: `${name} (${id})`,
      colour: speciesColour(Number(id)),
      mark: "stroke",
    }));
    return html`${this.#records()}
      ${lab.info.lasting ? this.#figure("The living", "At the end of each generation.", livingChart(lab, { height: 240 })) : nothing}
      ${this.#figure("Fitness", `${lab.info.lasting ? "The energy that the living have, and have given to children. It selects nothing." : "Thin lines are what selection saw, luck included."} Click any chart to go to that generation.`, fitnessChart(/** @type {any[]} */ (history), { ...options, height: 240 }))}
      ${history.some(({ species }) => species > 1) ? this.#figure("Species", "Each band is one species' share of the population.", [shares(), named.length ? legend(named) : nothing]) : nothing}
      <div class="columns">
        ${history.some(({ invalid }) => invalid) ? lines("Invalid scores", "A score that is not a number ranks last, and is left out of the other charts.", { invalid: "Individuals" }) : nothing}
        ${"births" in history[0] ? lines("Births and deaths", "In each generation.", { births: "Births", deaths: "Deaths" }) : nothing}
        ${"cells" in history[0] ? lines("Cells", "How many of the map's are filled. Some merge when its range grows.", { cells: "Filled" }) : nothing}
        ${lines("Diversity", "How far apart two genomes are.", { diversity: "Mean distance" })}
        ${lines("Network size", "The population's mean.", { links: "Links", neurons: "Neurons" })}
        ${lab.world.bodies ? lines("Body size", "The muscles or joints that a brain drives.", { outputs: "Mean outputs" }) : nothing}
        ${lab.info.measures.map((key) => lines(measureName(lab.info.world, key), "The population's mean.", { [key]: "Mean" }))}
      </div>
      ${journalList(lab)} ${this.#pinned()}`;
  }

  /** @param {string} title @param {string} help @param {unknown} chart */
  #figure(title, help, chart) {
    const lab = this.#lab;
    /** @param {{target: Element}} event */
    const save = ({ target }) =>
      lab.attempt(async () => {
        const figure = /** @type {HTMLElement} */ (target.closest("figure"));
        download(await chartImage(figure, `${title} · ${lab.info.name}`), `${lab.info.name} ${title}`, "png");
      });
    return html`<figure class="lab-figure">
      ${subheading(title, html`<button class="quiet" data-once aria-label="Save ${title} as PNG" @click=${save}>PNG</button>`)}
      <p class="help">${help}</p>
      ${chart}
    </figure>`;
  }

  /** Where a click on a chart has led, and the ways on from there. */
  #pinned() {
    const lab = this.#lab;
    const { pinned } = lab.focus;
    if (!pinned) return nothing;
    return html`<div class="row lab-pinned" role="status">
      <b>At generation ${number(pinned, 0)}</b>
      <span class="row end">
        ${button("See its population", () => lab.set(lab, { tab: "population" }))}
        ${button("Fork", () => lab.attempt(() => lab.fork(pinned)), { once: true })}
        ${button("Latest", () => lab.focus.go())}
      </span>
    </div>`;
  }

  #records() {
    const { focus, info } = this.#lab;
    const { champion, records } = info;
    /** @param {string} title @param {{id: number, generation: number} | null} holder @param {string} value */
    const card = (title, holder, value) =>
      holder &&
      html`<button class="lab-tile" @click=${() => focus.pick({ generation: holder.generation, id: holder.id })}>
        <small>${title}</small><b>${value}</b><small>${nameOf(holder.id)}, generation&nbsp;${number(holder.generation, 0)}</small>
      </button>`;
    return html`<div class="lab-tiles lab-records">
      ${card("Champion", champion, score(champion?.scores.fitness))}
      ${card("Best ever, with luck", records.best, score(records.best?.value))}
      ${card("Longest survivor", records.survivor, counted(records.survivor?.value ?? 0, "generation"))}
    </div>`;
  }
}
