/** <evo-ecosystem-evolve>: a run, with what its creatures eat and the shape that their brains take. */

import { button, html, lineChart, nothing, number, speciesColour } from "../../kit/index.js";
import Run from "../../kit/run.js";
import { MATERIALS } from "../../views/worlds/ecosystem.js";
import { RELEASE } from "./arena.js";

const [, PLANT, CREATURE] = MATERIALS;

export default class extends Run {
  static heading = "Evolve an ecosystem";
  static styles = ["chapters/ecosystem/styles.css"];
  static sources = ["worlds.ecosystem.world.Ecosystem.plan", "worlds.ecosystem.episode.play"];
  /** @type {typeof Run.inputs} */
  static inputs = {
    ...Run.inputs,
    world: { value: "ecosystem" },
    show: { value: "world.plants world.bite_rate world.motor_cost world.sight mutation.shape_rate" },
  };

  /** @type {any[]} The population's mean brain, each time that generations came in. */
  shapes = [];

  constructor() {
    super();
    this.addEventListener("run-reset", () => {
      this.shapes = [];
    });
    this.addEventListener("run-generation", () => this.attempt(() => this.#measure()));
  }

  async #measure() {
    const { session, shapes } = this;
    const shape = await session.call("chapters.ecosystem.brains.shape");
    if (shape && shape.generation !== shapes.at(-1)?.generation) shapes.push(shape);
  }

  async #release() {
    const detail = await this.session.call("chapters.ecosystem.arena.population");
    document.dispatchEvent(new CustomEvent(RELEASE, { detail }));
  }

  /** @param {string} title @param {Pick<import("../../views/charts.js").Chart, "label" | "yLabel" | "x" | "series">} chart */
  #chart(title, chart) {
    return html`<strong class="wide-only">${title}</strong>${lineChart({
      ...chart,
      xLabel: "Generation",
      height: 165,
      marks: this.marks(),
      onPick: (generation) => this.watch(generation),
    })}`;
  }

  stage() {
    return html`${super.stage()}
      <p class="help wide-only">The picture shows one creature among copies of itself. Click a chart to watch any generation.</p>`;
  }

  charts() {
    const column = (/** @type {string} */ name) => this.records.map((record) => record[name]);
    const diet = this.#chart("Diet", {
      label: "Energy that the mean creature took from plants and from prey",
      yLabel: "Eaten (J)",
      x: column("generation"),
      series: [
        { label: "Plants", colour: PLANT, values: column("plants"), width: 2.5 },
        { label: "Prey", colour: CREATURE, values: column("prey"), width: 2.5, dashed: true },
      ],
    });
    const release = button("Release them into the live arena", () => this.attempt(() => this.#release()), {
      disabled: !this.generation,
    });
    return html`${this.tabs({ Diet: diet, ...this.#shapeCharts() })}
      ${document.querySelector("evo-ecosystem-arena[accepts-runs]") ? html`<div class="row">${release}</div>` : nothing}`;
  }

  figures() {
    const record = this.records.at(-1);
    return {
      Generation: this.generation,
      "Energy left (J)": number(record?.mean, 1),
      "Generations a second": number(this.session.speed || null, 1),
    };
  }

  #shapeCharts() {
    if (this.settings.find(({ key }) => key === "brain.kind")?.value !== "modular") return {};
    const column = (/** @type {string} */ name) => this.shapes.map((shape) => shape[name]);
    const x = column("generation");
    const layers = Array.from({ length: Math.max(1, ...column("deepest")) }, (_, layer) => ({
      label: `Layer ${layer + 1}`,
      colour: speciesColour(layer),
      values: column("widths").map((widths) => widths[layer] ?? 0),
      width: layer ? 1.5 : 2.5,
    }));
    return {
      Depth: this.#chart("Depth", {
        label: "How many hidden layers the brains have",
        yLabel: "Layers",
        x,
        series: [
          { label: "Mean", colour: "mean", values: column("depth"), width: 2.5 },
          { label: "Deepest", colour: "best", values: column("deepest") },
          { label: "Shallowest", colour: "worst", values: column("shallowest"), dashed: true },
        ],
      }),
      Width: this.#chart("Width of each layer", {
        label: "The mean width of each layer",
        yLabel: "Neurons",
        x,
        series: layers,
      }),
    };
  }
}
