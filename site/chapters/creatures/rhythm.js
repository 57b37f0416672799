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
const [NAMES, NAMED_ROW, STRAIN_ROW, OUTPUT_ROW, GAP] = [90, 13, 4, 7, 8];

/** The rows from the top down, in groups that share a name. @param {any} replay */
function rowsOf({ network, ports }) {
  const [senses, muscles] = [
    ["positive", "negative"],
    ["contracting", "extending"],
  ];
  const inputs = Array.from({ length: network.inputs }, (_, slot) => slot);
  const strains = inputs.filter((slot) => ports[slot].endsWith("strain"));
  const named = inputs.filter((slot) => !strains.includes(slot));
  /** @type {number[]} */
  const outputs = Array.from(network.outputs);
  return [
    ...named.map((slot) => ({ name: ports[slot], slots: [slot], height: NAMED_ROW, signs: senses, gap: 0 })),
    { name: `${strains.length} strains`, slots: strains, height: STRAIN_ROW, signs: senses, gap: GAP },
    { name: `${outputs.length} muscles`, slots: outputs, height: OUTPUT_ROW, signs: muscles, gap: GAP },
  ];
}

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
    const { frames } = this.result.replay;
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
    let top = 0;
    for (const rows of rowsOf(this.result.replay)) {
      top += rows.gap;
      context.fillStyle = colour("muted");
      context.fillText(rows.name, 0, top + (rows.slots.length * rows.height) / 2);
      for (const slot of rows.slots) {
        strip(slot, top, rows.height, rows.signs);
        top += rows.height;
      }
    }
  };

  view() {
    const { replay, rhythm, scores } = this.result;
    const height = rowsOf(replay).reduce((sum, rows) => sum + rows.gap + rows.slots.length * rows.height, 0);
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
      yLabel: "Share",
      height: 150,
      series: [{ label: "Share", colour: "accent", values: rhythm.power, width: 2 }],
    });
    const figures = {
      "Main beat": `${number(rhythm.dominant, 2)} Hz`,
      "At rest": `${number(100 * rhythm.resting, 0)}%`,
      "Mean pellets": number(scores.pellets, 2),
    };
    const label = "Each sense and each muscle's output through the episode, from left to right";
    const strips = html`<div class="strips" style="--names: ${NAMES}px">
        ${canvas(this.#strips, { label, height })}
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
