/** <evo-creatures-luck>: one recipe on several seeds, and each one's best creature scored again. */
import { barChart, html, number, speciesColour, stats } from "../../kit/index.js";
import { SEED, titled } from "./parts/base.js";
import { fetchLevers, meanOf, seedDots } from "./parts/levers.js";
import { ShortRuns } from "./parts/short-runs.js";

const SEEDS = 6;

export default class extends ShortRuns {
  static heading = "Luck, twice over";
  static sources = [
    "browser.chapters.creatures.generations.luck",
    "worlds.world.World.plan",
    "worlds.world.episode_seeds",
  ];
  /** @type {typeof ShortRuns.inputs} */
  static inputs = {
    episodes: {
      value: 1,
      label: "Episodes",
      min: 1,
      max: 16,
      step: 1,
      help: "How many each creature is scored on.",
    },
    shared: { value: false, label: "Shared episodes", help: "A whole generation faces the same ones." },
    population: {
      value: 50,
      label: "Population",
      min: 10,
      max: 200,
      step: 1,
      help: "In each of the six runs.",
    },
    generations: { value: 30, min: 2, max: 150, step: 1 },
    seed: { ...SEED, max: 1e9 },
  };

  /** @type {import("./parts/levers.js").Levers | undefined} */
  #levers;

  async setup() {
    this.#levers = await fetchLevers();
  }

  recipes() {
    const { episodes, shared, population, seed } = this.values;
    const settings = { population, "episodes.count": episodes, "episodes.shared": shared };
    return Array.from({ length: SEEDS }, (_, place) => ({ seed: seed + place, settings }));
  }

  labButton() {
    return this.runs[0].run.labButton(`Open seed ${this.values.seed} in the Lab`);
  }

  /** @param {import("./parts/short-runs.js").Session} session */
  inspect(session) {
    return session.call("chapters.creatures.generations.luck");
  }

  view() {
    const { seed } = this.values;
    const lines = this.runs.map((_, place) => ({
      label: `Seed ${seed + place}`,
      colour: speciesColour(place),
    }));
    /** @param {string} key */
    const column = (key) => this.runs.map(({ findings }) => findings?.[key] ?? null);
    /** @param {string} key */
    const mean = (key) =>
      column(key).includes(null) ? null : column(key).reduce((sum, one) => sum + one) / SEEDS;
    const rescored = barChart({
      label: "Each run's best fitness, and the same creature's fitness on unseen episodes",
      names: this.runs.map((_, place) => String(seed + place)),
      xLabel: "Seed",
      yLabel: "Fitness",
      series: [
        { label: "As selection saw it", colour: "best", values: column("seen") },
        { label: "On unseen episodes", colour: "unseen", values: column("rescored") },
      ],
    });
    const { steps, generations } = /** @type {import("./parts/levers.js").Levers} */ (this.#levers);
    const { pellets, seeds } = steps[steps.length - 1];
    const more = html`<button @click=${() => this.set({ seed: seed + SEEDS })}>Six other seeds</button>`;
    return html`${this.toolbar(more)}
      <div class="columns">
        ${titled("The same recipe on six seeds", this.curves("pellets", "Mean pellets", lines))}
        ${titled("The best of each, scored again", rescored)}
      </div>
      ${stats({ "Best score seen, mean of the runs": number(mean("seen"), 0), "The same creatures, rescored": number(mean("rescored"), 0) })}
      <div class="panel optional">${this.controls()}</div>
      ${titled(
        `At full size too: our default on ${seeds.length} seeds averages ${number(meanOf(pellets), 1)} pellets, from ${number(Math.min(...pellets), 1)} to ${number(Math.max(...pellets), 1)}, after ${generations} generations`,
        seedDots(pellets, Math.ceil(Math.max(...pellets)), { axis: true }),
      )}`;
  }
}
