/** <evo-creatures-diversity>: a run's families dying out, and its genomes growing alike. */
import { html, number, settingsForm, sharesChart, speciesColour, stats } from "../kit/index.js";
import { portrait, SEED, titled } from "./parts/base.js";
import { ShortRuns } from "./parts/short-runs.js";

/** The largest early families get a colour each, and the rest share the last. */
const COLOURED = 9;
const SHOWN = [
  "selection.survival",
  "selection.sharing_radius",
  "mutation.weight_rate",
  "mutation.body_rate",
];

export default class extends ShortRuns {
  static heading = "Where the variety goes";
  static sources = [
    "runs.statistics.diversity",
    "brains.fixed.weight_distances",
    "browser.creatures.generations.families",
  ];
  /** @type {typeof ShortRuns.inputs} */
  static inputs = {
    generations: { value: 60, min: 2, max: 300, step: 1 },
    settings: { value: {} },
    seed: SEED,
  };

  recipes() {
    return [{ seed: this.values.seed, settings: { population: 80, ...this.values.settings } }];
  }

  /** @param {number} _place @param {import("./parts/short-runs.js").Short} short */
  inspect(_place, { run }) {
    return this.call("creatures.generations.families", { run });
  }

  view() {
    const [{ records, settings, findings }] = this.runs;
    /** @type {{sizes: Record<string, number>[], portraits: any[], founders: number[]}} */
    const { sizes = [], portraits = [], founders = [] } = findings ?? {};
    // By the second generation the candidates are known, so no family changes colour as the run goes on.
    const early = Object.entries(sizes[1] ?? {}).sort(([, a], [, b]) => b - a);
    const coloured = early.slice(0, COLOURED).map(([founder]) => founder);
    /** @param {string} founder */
    const colourOf = (founder) =>
      speciesColour(coloured.includes(founder) ? coloured.indexOf(founder) : COLOURED);
    /** @param {Record<string, number>} counts */
    const others = (counts) =>
      Object.entries(counts).reduce(
        (sum, [founder, size]) => sum + (coloured.includes(founder) ? 0 : size),
        0,
      );
    const families = sharesChart({
      label: "The share of the population that descends from each founder",
      x: sizes.map((_, i) => i + 1),
      xRange: [1, this.generations],
      xLabel: "Generation",
      height: 180,
      legend: false,
      series: [
        ...coloured.map((founder) => ({
          label: `Founder ${founder}`,
          colour: colourOf(founder),
          values: sizes.map((counts) => counts[founder] ?? 0),
        })),
        { label: "Others", colour: speciesColour(COLOURED), values: sizes.map(others) },
      ],
    });
    const bodies = portraits.map(
      (still, i) =>
        html`<div class="portrait" style="--key: var(--${colourOf(String(founders[i]))})">${portrait(still, `A descendant of founder ${founders[i]}`)}</div>`,
    );
    const last = records.at(-1);
    const form = settingsForm(
      settings.filter(({ key }) => SHOWN.includes(key)),
      (key, entry) => this.change({ settings: { ...this.values.settings, [key]: entry } }),
    );
    const figures = {
      "Families left": number(last && Object.keys(sizes[sizes.length - 1]).length),
      Diversity: number(last?.diversity, 2),
      "Mean pellets": number(last?.pellets, 2),
    };
    return html`${this.toolbar(this.dice("Another seed"))}${stats(figures)}
      <div class="columns">
        ${titled("Families, by founder", families)}
        ${titled("Diversity", this.curves("diversity", "Mean distance", [{ label: "Diversity", colour: "changed" }], { height: 180, yRange: [0, 2.2] }))}
        ${titled("Pellets", this.curves("pellets", "Mean pellets", [{ label: "Pellets", colour: "food" }], { height: 180 }))}
      </div>
      ${titled("Twelve of the latest generation", html`<div class="portraits">${bodies}</div>`)}
      <div class="panel optional">${form}</div>`;
  }
}
