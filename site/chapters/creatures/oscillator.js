/** <evo-creatures-oscillator>: one muscle that follows a sine wave. */
import { html, lineChart, number, player, stats } from "../../kit/index.js";
import { Figure } from "./parts/base.js";

export default class extends Figure {
  static heading = "A muscle on a timer";
  static sources = ["brains.kinds.oscillator.oscillators", "worlds.pellets.episode.move_target"];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    amplitude: {
      value: 0.3,
      label: "Amplitude",
      min: 0,
      max: 0.5,
      step: 0.01,
      help: "As a share of the rest length.",
    },
    hertz: {
      value: 0.75,
      label: "Frequency",
      unit: "Hz",
      min: 0,
      max: 3,
      step: 0.05,
      help: "Cycles a second.",
    },
    degrees: {
      value: 0,
      label: "Phase",
      unit: "degrees",
      min: 0,
      max: 360,
      step: 1,
      help: "Where in its cycle it starts.",
    },
  };

  compute() {
    return this.call("chapters.creatures.pair.oscillate", this.values);
  }

  view() {
    const replay = this.result;
    const { targets, lengths } = replay.frames;
    const chart = lineChart({
      label: "The muscle's target length and real length over four seconds",
      x: Array.from(lengths, (_, frame) => frame * replay.seconds_per_frame),
      xLabel: "Seconds",
      yLabel: "Length",
      yRange: [0, 4],
      height: 210,
      series: [
        { label: "Target", colour: "ink", values: targets, dashed: true },
        { label: "Length", colour: "accent", values: lengths, width: 2 },
      ],
    });
    const range = (/** @type {number[]} */ values) =>
      `${number(Math.min(...values), 2)} to ${number(Math.max(...values), 2)}`;
    return html`<div class="columns">
        ${player("pellets", replay, { label: "A muscle that shortens and lengthens in time" })}
        <div class="stack">${stats({ Target: range(targets), Length: range(lengths) })}${chart}</div>
      </div>
      ${this.controls()}`;
  }
}
