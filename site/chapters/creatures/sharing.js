/** <evo-creatures-sharing>: a population on three hills, with and without fitness sharing. */
import { button, canvas, colour, html, legend, stats } from "../../kit/index.js";
import { Figure, SEED } from "./parts/base.js";

const GENERATIONS = 40;
/** In pixels: the hills' height, the margin at each side, and the height of a generation in the history. */
const [HILLS, SIDE, ROW] = [190, 14, 4];

export default class extends Figure {
  static heading = "Fitness sharing";
  static sources = ["evolution.sharing", "browser.chapters.creatures.operators.climb"];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    radius: {
      value: 0,
      label: "Sharing radius",
      min: 0,
      max: 1,
      step: 0.01,
      help: "Genomes nearer than this share; 0 is off.",
    },
    alpha: {
      value: 1,
      label: "Shape, α",
      min: 0.2,
      max: 4,
      step: 0.1,
      help: "Higher keeps sharing strong out to the radius.",
    },
    generation: {
      value: GENERATIONS,
      label: "Generation",
      min: 1,
      max: GENERATIONS,
      step: 1,
      help: "The one shown on the hills.",
    },
    seed: SEED,
  };

  /** @type {(() => void) | undefined} */
  #stopPlaying;

  compute() {
    const { radius, alpha, seed } = this.values;
    return this.call("chapters.creatures.operators.climb", { radius, alpha, seed, generations: GENERATIONS });
  }

  #togglePlaying() {
    this.#stopPlaying?.();
    let generation = 0;
    this.#stopPlaying = this.#stopPlaying
      ? undefined
      : this.every(0.18, async () => {
          await this.set({ generation: ++generation });
          if (generation === GENERATIONS && this.#stopPlaying) this.#togglePlaying();
        });
    this.update();
  }

  /** @type {import("../../views/canvas.js").Draw} */
  #draw = (context, { width }) => {
    const { hills, generations } = this.result;
    const { radius, generation } = this.values;
    const top = Math.max(...hills);
    /** @param {number} gene */
    const x = (gene) => SIDE + gene * (width - 2 * SIDE);
    /** @param {number} fitness */
    const y = (fitness) => HILLS - (fitness / top) * (HILLS - 16);
    /** @param {number} left @param {number} down @param {number} size */
    const circle = (left, down, size) => {
      context.beginPath();
      context.arc(left, down, size, 0, 2 * Math.PI);
    };

    context.moveTo(x(0), y(0));
    for (const [i, height] of hills.entries()) context.lineTo(x(i / (hills.length - 1)), y(height));
    context.fillStyle = colour("mean", 0.1);
    context.strokeStyle = colour("mean", 0.5);
    context.fill();
    context.stroke();

    const { genes, fitness, shared, survivors } = generations[generation - 1];
    // Only the order of shared fitness counts, and at its true size it would lie flat on the ground.
    const magnified = (0.4 * top) / (Math.max(...shared) || 1);
    for (const [place, gene] of genes.entries()) {
      context.lineWidth = 1.5;
      context.strokeStyle = context.fillStyle = colour("mean");
      circle(x(gene), y(fitness[place]), 4);
      if (survivors.includes(place)) context.fill();
      context.stroke();
      context.fillStyle = colour("best");
      if (radius) context.fillRect(x(gene) - 3, y(shared[place] * magnified) - 1.5, 6, 3);
    }
    if (radius) {
      context.fillRect(x(1) - (x(radius) - x(0)), 6, x(radius) - x(0), 2);
      context.textAlign = "right";
      context.fillText("radius", x(1), 22);
    }

    for (const [row, past] of generations.entries()) {
      context.fillStyle = colour("mean", row < generation ? 0.6 : 0.12);
      for (const gene of past.genes) context.fillRect(x(gene) - 1.25, HILLS + 30 + row * ROW, 2.5, ROW - 1.5);
    }
    context.fillStyle = colour("muted");
    context.textAlign = "left";
    context.fillText("Each generation’s genes, the first at the top", x(0), HILLS + 22);
  };

  view() {
    const { on_hills: onHills } = this.result.generations[this.values.generation - 1];
    const counts = ["High hill", "Middle hill", "Low hill"].map((name, i) => [name, onHills[i]]);
    const label = "Forty genomes on three hills of fitness, and below them where each generation was";
    const playing = Boolean(this.#stopPlaying);
    return html`<div class="split">
      <div class="stack">
        <div class="inset">${canvas(this.#draw, { label, height: HILLS + 38 + GENERATIONS * ROW })}</div>
        ${legend([
          { label: "Fitness; hollow if culled", colour: "mean" },
          { label: "After sharing, magnified", colour: "best", mark: "stroke" },
        ])}
      </div>
      <div class="stack">
        ${stats(Object.fromEntries(counts))}${this.controls()}
        <div class="row optional">
          ${button("Play", () => this.#togglePlaying(), { icon: playing ? "pause" : "play", pressed: playing })}
          ${this.dice("Another seed")}
        </div>
      </div>
    </div>`;
  }
}
