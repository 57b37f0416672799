/** From one scored generation to the next, a step at a time: drop stale species, prune the rest, refill. */
import { counted, html, nothing, number, speciesColour } from "../../kit/index.js";
import { chance, Figure, SEED } from "./parts/base.js";

/**
 * @typedef {object} Species
 * @property {number} id
 * @property {number} stale
 * @property {number[]} fitness The fittest first.
 * @property {number} mean
 * @property {boolean} dropped
 * @property {number} parents
 * @property {number} elites
 * @property {number} children
 */

const STEPS = { scored: "1 Score", dropped: "2 Drop", pruned: "3 Prune", refilled: "4 Refill" };

export default class extends Figure {
  static heading = "From one generation to the next";
  static sources = [
    "evolution.strategies.species.Speciated.ask",
    "evolution.speciation.drop_stale",
    "evolution.speciation.prune",
    "evolution.speciation.shared_fitness",
    "evolution.speciation.allot",
  ];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    step: { value: "scored", choices: STEPS },
    patience: {
      value: 4,
      label: "Patience",
      unit: "generations",
      min: 0,
      max: 15,
      step: 1,
      help: "A species that sets no record for this long is dropped; 0 is never.",
    },
    survival: chance(0.4, "Survivors", "The share of each species that may breed."),
    children: {
      value: "fitness",
      label: "Places by",
      choices: { fitness: "Fitness", size: "Size" },
      help: "Shared fitness is the paper’s rule.",
    },
    seed: { ...SEED, value: 3 },
  };

  compute() {
    const { step, ...rest } = this.values;
    return this.call("chapters.neat.species.cull", rest);
  }

  view() {
    const { step } = this.values;
    const phase = Object.keys(STEPS).indexOf(step);
    /** @type {Species[]} */
    const species = this.result.species;
    /** @param {(one: Species) => number} count */
    const total = (count) => species.reduce((sum, one) => sum + count(one), 0);
    const top = Math.max(...species.map(({ fitness }) => fitness[0]));
    const story = [
      `Generation ${this.result.generation} of a small run: ${total((one) => one.fitness.length)} snakes in ${species.length} species. Each bar is one snake’s fitness.`,
      `Species dropped as stale: ${total((one) => Number(one.dropped))}. The one with the fittest snake is always spared.`,
      `Each species keeps only its own best, however they compare with other species: ${counted(
        total((one) => (one.dropped ? 0 : one.parents)),
        "parent",
      )} in all.`,
      `The next generation has ${total((one) => one.elites + one.children)} again. Rings are elites, which go on unchanged (${total((one) => one.elites)}); dots are children (${total((one) => one.children)}).`,
    ];
    /** @param {Species} one */
    const row = ({ id, stale, fitness, mean, dropped, parents, elites, children }) => {
      const gone = dropped && phase >= 1;
      const kept = gone ? 0 : phase >= 2 ? parents : fitness.length;
      const bars = fitness.map(
        (value, rank) =>
          html`<i style="--share: ${value / top}" title=${number(value, 1)} ?data-gone=${rank >= kept}></i>`,
      );
      const places = Array.from(
        { length: elites + children },
        (_, place) => html`<i ?data-elite=${place < elites}></i>`,
      );
      const fate = gone
        ? "Dropped"
        : [
            counted(fitness.length, "member"),
            counted(fitness.length, "member"),
            `${parents} of ${fitness.length} may breed`,
            counted(elites + children, "place"),
          ][phase];
      return html`<li style="--key: var(--${speciesColour(id)})">
        <div><b>Species ${id + 1}</b><span class="help">Mean ${number(mean, 1)}. ${stale ? `No record for ${counted(stale, "generation")}.` : "A new record."}</span></div>
        <div class="bars" role="img" aria-label="Fitness: ${fitness.map((value) => number(value, 1)).join(", ")}">${bars}</div>
        <div><b class="fate">${fate}</b><div class="places">${phase === 3 ? places : nothing}</div></div>
      </li>`;
    };
    return html`<div class="row">
        ${this.segments("Step", "step")}<span class="end">${this.dice("Another run")}</span>
      </div>
      <p role="status" class="outcome two-lines">${story[phase]}</p>
      <ol class="species-rows" tabindex="0">${species.map(row)}</ol>
      ${this.controls()}`;
  }
}
