/** <evo-creatures-brain>: a champion's network firing, and one output on its way to a muscle. */

import { html, lineChart, number, player, stats } from "../../kit/index.js";
import { liveBrain } from "../../views/network.js";
import { Champion } from "./parts/base.js";

/** More would crowd the chart. */
const SHOWN_SECONDS = 6;

export default class extends Champion {
  static heading = "From senses to muscles";
  static sources = [
    "worlds.pellets.episode.command",
    "worlds.pellets.episode.move_target",
    "brains.network.fire",
  ];
  /** @type {typeof Champion.inputs} */
  static inputs = {
    ...Champion.inputs,
    muscle: {
      value: 1,
      label: "Muscle",
      min: 1,
      step: 1,
      help: "The one that the chart follows. 1 is contract and −1 extend.",
    },
  };

  async compute() {
    const watched = await this.watch();
    const muscles = watched.replay.scene.rest_lengths.length;
    // Another champion may have fewer muscles than the last.
    if (this.result && this.values.muscle > muscles) this.note({ muscle: muscles });
    return {
      ...watched,
      muscles,
      signal: await this.ask("signal", { muscle: this.values.muscle, seconds: SHOWN_SECONDS }),
    };
  }

  view() {
    const { replay, scores, episodes, signal, muscles } = this.result;
    const { brain, onFrame } = liveBrain(this, replay, { height: 330, label: "Its network" });
    const { muscle } = this.values;
    const chart = lineChart({
      label: `The output for muscle ${muscle}, and the command that it becomes`,
      x: signal.seconds,
      yRange: [-1.05, 1.05],
      xLabel: "Seconds",
      yLabel: `Muscle ${muscle}`,
      height: 170,
      series: [
        { label: "The brain’s output", colour: "edge", values: signal.outputs, dashed: true },
        { label: "After the dead zone and smoothing", colour: "accent", values: signal.commands, width: 2 },
      ],
    });
    return html`${this.picker()}
      <div class="columns">
        ${player("pellets", replay, { label: "A champion's episode", aspect: 1.4, onFrame })}
        <div class="stack">${brain}</div>
      </div>
      <div class="split">
        <div class="stack">${chart}${this.control("muscle", { max: muscles })}</div>
        <div class="stack">
          ${stats({ [`Pellets, mean of ${episodes} episodes`]: number(scores.pellets, 2) })}
          ${this.form("world.dead_zone", "world.smoothing")}
        </div>
      </div>`;
  }
}
