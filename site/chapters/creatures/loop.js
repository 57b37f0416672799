/** <evo-creatures-loop>: a small population, taken through the loop one phase at a time. */
import { Stepper } from "../../kit/stepper.js";
import { SEED } from "./parts/base.js";

const POPULATION = 24;

export default class extends Stepper {
  static heading = "The loop";
  static sources = ["evolution.strategies.genetic.Genetic", "evolution.breeder.Breeder.child"];
  /** @type {typeof Stepper.inputs} */
  static inputs = {
    survivors: {
      value: 6,
      label: "Survivors",
      min: 1,
      max: POPULATION - 1,
      step: 1,
      help: "A change starts again.",
    },
    seed: { ...SEED, max: undefined, label: "Seed", help: "Decides the first generation." },
  };

  recipe() {
    const { seed, survivors } = this.values;
    const settings = { "selection.survival": survivors / POPULATION, "selection.elites": survivors };
    return { world: "pellets", seed, settings: { population: POPULATION, ...settings } };
  }
}
