/** <evo-creatures-brainless>: a run of oscillators, with each muscle coloured by its frequency. */
import { lineChart } from "../../kit/index.js";
import Run from "../../kit/run.js";
import { TERMS } from "./parts/base.js";

export default class extends Run {
  static heading = "Evolution with no brain";
  static sources = ["brains.kinds.oscillator", "runs.run.Run.step"];
  /** @type {typeof Run.inputs} */
  static inputs = {
    ...Run.inputs,
    world: { value: "pellets", choices: { pellets: "Pellets" } },
    preset: { value: "oscillator", choices: { oscillator: "Oscillator" } },
    // Newborns already reach the usual cap, which leaves a blind creature nothing to learn.
    settings: { value: { "world.travel_cap": 1000 } },
    generations: { ...Run.inputs.generations, value: 60 },
    show: { value: "world.travel_cap episodes.count" },
  };

  /** @param {any} champion */
  async replayOf({ replay, generation }) {
    const hertz = await this.session.call("chapters.creatures.generations.frequencies", { generation });
    return { ...replay, scene: { ...replay.scene, hertz } };
  }

  charts() {
    const { records } = this;
    /** @param {string} term */
    const column = (term) => records.map((record) => record[term]);
    return lineChart({
      label: "The population's mean points for travel and for progress, by generation",
      x: column("generation"),
      xRange: [1, Math.max(10, this.generation)],
      xLabel: "Generation",
      yLabel: "Mean points",
      height: 240,
      marks: this.marks(),
      onPick: (generation) => this.watch(generation),
      series: [
        { ...TERMS.fitness, values: column("mean"), width: 2.5 },
        { ...TERMS.travel, values: column("travel"), width: 2 },
        { ...TERMS.progress, values: column("progress"), dashed: true },
      ],
    });
  }
}
