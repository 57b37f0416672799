/** <evo-creatures-rhythm>: every sense and every output through an episode, and the outputs' spectrum. */
import {
  canvas,
  colour,
  font,
  html,
  legend,
  lineChart,
  mix,
  number,
  player,
  stats,
} from "../../kit/index.js";
import { Champion, titled } from "./parts/base.js";

/** In pixels. */
const [NAMES, SENSE_ROW, OUTPUT_ROW, GAP] = [96, 14, 9, 14];

export default class extends Champion {
  static heading = "Senses and outputs over time";
  static sources = [
    "worlds.pellets.senses.sense",
    "worlds.pellets.senses.axes",
    "browser.chapters.creatures.champions.spectrum",
  ];

  async compute() {
    return { ...(await this.watch()), rhythm: await this.ask("rhythm") };
  }

  /** A row for each sense and each muscle, coloured by its value. @type {import("../../views/canvas.js").Draw} */
  #strips = (context, { width }) => {
    const { frames, network, ports } = this.result.replay;
    const [count, slots] = frames.neurons.shape;
    const column = (width - NAMES) / count;
    /** @param {number} slot @param {number} top @param {number} height @param {string[]} signs */
    const strip = (slot, top, height, [above, below]) => {
      for (let from = 0, to = 1; from < count; from = to++) {
        const value = frames.neurons[from * slots + slot];
        while (frames.neurons[to * slots + slot] === value) to++;
        context.fillStyle = colour(mix("sunken", value > 0 ? above : below, Math.abs(value)));
        context.fillRect(NAMES + from * column, top, (to - from) * column + 0.5, height - 1);
      }
    };
    context.font = font(11);
    context.textBaseline = "middle";
    const outputsTop = network.inputs * SENSE_ROW + GAP;
    for (let sense = 0; sense < network.inputs; sense++) {
      strip(sense, sense * SENSE_ROW, SENSE_ROW, ["positive", "negative"]);
      context.fillStyle = colour("muted");
      context.fillText(ports[sense], 0, (sense + 0.5) * SENSE_ROW);
    }
    for (const [row, slot] of network.outputs.entries())
      strip(slot, outputsTop + row * OUTPUT_ROW, OUTPUT_ROW, ["contracting", "extending"]);
    context.fillStyle = colour("muted");
    context.fillText(
      `${network.outputs.length} muscles`,
      0,
      outputsTop + (network.outputs.length * OUTPUT_ROW) / 2,
    );
  };

  view() {
    const { replay, rhythm, scores } = this.result;
    const { inputs, outputs } = replay.network;
    /** @param {number} frame */
    const onFrame = (frame) =>
      /** @type {HTMLElement} */ (this.querySelector(".strips")).style.setProperty(
        "--now",
        String(frame / replay.frames.pellets.length),
      );
    const spectrum = lineChart({
      label: "The share of the outputs' variance at each frequency",
      x: rhythm.hertz,
      xLabel: "Hz",
      yLabel: "Share of variance",
      height: 200,
      series: [{ label: "Share", colour: "accent", values: rhythm.power, width: 2 }],
    });
    const figures = {
      "Dominant frequency": `${number(rhythm.dominant, 2)} Hz`,
      "In the dead zone": `${number(100 * rhythm.resting, 0)}%`,
      "Mean pellets": number(scores.pellets, 2),
    };
    const label = "Each sense and each muscle's output through the episode, from left to right";
    const strips = html`<div class="strips" style="--names: ${NAMES}px">
        ${canvas(this.#strips, { label, height: inputs * SENSE_ROW + GAP + outputs.length * OUTPUT_ROW })}
      </div>
      ${legend([
        { label: "Sense above 0", colour: "positive" },
        { label: "Below 0", colour: "negative" },
        { label: "Contract", colour: "contracting" },
        { label: "Extend", colour: "extending" },
      ])}`;
    return html`${this.picker()}
      <div class="columns">
        ${player("pellets", replay, { label: "A champion's episode", onFrame })}
        <div class="stack">${stats(figures)}${spectrum}${this.form("world.frame")}</div>
      </div>
      ${titled("The whole episode, from left to right", strips)}`;
  }
}
