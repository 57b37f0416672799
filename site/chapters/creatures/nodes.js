/** <evo-creatures-nodes>: two nodes in a tug of war, which the one with more grip wins. */
import { html, number, player, stats } from "../../kit/index.js";
import { Figure, titled } from "./parts/base.js";

const DIAMETER = { label: "Diameter", unit: "units", min: 0.2, max: 0.6, step: 0.01, help: "Sets its mass." };
const FRICTION = { label: "Friction", min: 0.1, max: 1, step: 0.05, help: "Grip for each unit of weight." };

export default class extends Figure {
  static heading = "Two nodes, one muscle";
  static sources = ["worlds.springs.step", "worlds.pellets.body.grow", "browser.chapters.creatures.pair.tug"];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    leftDiameter: { value: 0.5, ...DIAMETER },
    leftFriction: { value: 0.9, ...FRICTION },
    rightDiameter: { value: 0.5, ...DIAMETER },
    rightFriction: { value: 0.2, ...FRICTION },
  };

  compute() {
    const { leftDiameter, leftFriction, rightDiameter, rightFriction } = this.values;
    return this.call("chapters.creatures.pair.tug", {
      left: [leftDiameter, leftFriction],
      right: [rightDiameter, rightFriction],
    });
  }

  view() {
    const { replay, masses, grips, slides } = this.result;
    const sides = ["Left", "Right"].map((name, place) => {
      const side = name.toLowerCase();
      const figures = {
        Mass: number(masses[place], 2),
        Grip: number(grips[place], 2),
        "Slides in 6 s": number(slides[place], 2),
      };
      return html`<div class="panel" role="group" aria-label="${name} node">
        ${titled(`${name} node`, [stats(figures), this.controls(`${side}Diameter`, `${side}Friction`)])}
      </div>`;
    });
    return html`${player("pellets", replay, { label: "Two nodes pulled together and pushed apart", aspect: 3.4 })}
      <div class="columns">${sides}</div>`;
  }
}
