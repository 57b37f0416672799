/** <evo-walker-generation>: the original recipe, one phase at a time. */
import { number, player } from "../../kit/index.js";
import { Stepper } from "../../kit/stepper.js";

export default class extends Stepper {
  static heading = "One generation, in four phases";
  static sources = ["evolution.strategies.genetic.Genetic.ask", "brains.fixed.FixedKind.mutate"];
  /** @type {typeof Stepper.inputs} */
  static inputs = {
    from: {
      value: 1,
      label: "Start at generation",
      min: 1,
      max: 100,
      step: 1,
      help: "Later ones differ more.",
    },
    seed: { value: 1, label: "Seed", min: 0, step: 1, help: "Another seed gives 20 other random brains." },
  };

  picturedAt = 1;
  /** @type {any} All of the generation together, which is on show until one is picked. */
  #race;

  recipe() {
    return { world: "walker", preset: "original", seed: this.values.seed, from: this.values.from };
  }

  /** @param {import("../../kit/phases.js").Phase} phase */
  async take(phase) {
    await super.take(phase);
    const { watched, run } = this;
    this.#race = phase === "Simulate" && { ...(await run.session.call("chapters.walker.race")), watched };
  }

  /** @param {number} fitness */
  score(fitness) {
    return number(fitness, 2);
  }

  picture() {
    if (this.#race.watched !== this.watched) return super.picture();
    return player("walker", this.#race.replay, { label: "Twenty walkers racing", bare: true, aspect: 1.4 });
  }
}
