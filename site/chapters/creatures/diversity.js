/** <evo-creatures-diversity>: a run's families dying out, and its genomes growing alike. */
import { html, number, settingsForm, sharesChart, speciesColour, stats } from "../../kit/index.js";
import { portrait, SEED, titled } from "./parts/base.js";
import { ShortRuns } from "./parts/short-runs.js";

/** Keeping half slows the takeover enough to watch. @type {Record<string, number>} */
const OPENING = {
  population: 80,
  "selection.survival": 0.5,
  "selection.elites": 40,
  "mutation.body_rate": 0.04,
};
/** Under the default a family takes over late, and sharing does not delay it. */
const PRESET = "reflex";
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
    "browser.chapters.creatures.generations.families",
  ];
  /** @type {typeof ShortRuns.inputs} */
  static inputs = {
    generations: { value: 60, min: 2, max: 300, step: 1 },
    settings: { value: {} },
    seed: SEED,
  };

  recipes() {
    return [{ seed: this.values.seed, preset: PRESET, base: OPENING, settings: this.values.settings }];
  }

  /** @param {import("./parts/short-runs.js").Session} session */
  inspect(session) {
    return session.call("chapters.creatures.generations.families");
  }

  view() {
    const [{ records, run, findings }] = this.runs;
    /** @type {{sizes: Record<string, number>[], portraits: any[], founders: number[]}} */
    const { sizes = [], portraits = [], founders = [] } = findings ?? {};
    const height = 170;
    const families = sharesChart({
      label: "The share of the population that descends from each founder",
      x: sizes.map((_, i) => i + 1),
      xRange: [1, this.generations],
      xLabel: "Generation",
      height,
      legend: false,
      series: Object.keys(sizes[0] ?? { 0: 0 }).map((founder) => ({
        label: `Founder ${founder}`,
        colour: speciesColour(Number(founder)),
        values: sizes.map((counts) => counts[founder] ?? 0),
      })),
    });
    const diversity = this.curves("diversity", "Mean distance", [{ label: "Diversity", colour: "changed" }], {
      height,
      yRange: [0, 2.2],
    });
    const pellets = this.curves("pellets", "Mean pellets", [{ label: "Pellets", colour: "food" }], {
      height,
    });
    const bodies = portraits.map(
      (still, i) => html`<div class="portrait" style="--key: var(--${speciesColour(founders[i])})">
        ${portrait(still, `A descendant of founder ${founders[i]}`)}
      </div>`,
    );
    const form = settingsForm(
      run.session.info.settings
        .filter(({ key }) => SHOWN.includes(key))
        .map((one) => ({ ...one, default: OPENING[one.key] ?? one.default })),
      (key, entry) => this.change({ settings: { ...this.values.settings, [key]: entry } }),
    );
    const last = records.at(-1);
    const figures = {
      "Families left": number(last && Object.keys(sizes[sizes.length - 1]).length),
      Diversity: number(last?.diversity, 2),
      "Mean pellets": number(last?.pellets, 2),
    };
    return html`${this.toolbar(this.dice("Another seed"))}${stats(figures)}
      <div class="columns three">
        ${titled("Families, by founder", families)}${titled("Diversity", diversity)}${titled("Pellets", pellets)}
      </div>
      ${titled("Twelve of the latest generation", html`<div class="portraits">${bodies}</div>`)}
      <div class="panel optional">${form}</div>`;
  }
}
