/** The hand-designed genome, as gene cards and as the network that they make. */

import { html, legend } from "../../kit/index.js";
import { geneCards } from "../../views/genes.js";
import { NETWORK_LEGEND, network } from "../../views/network.js";
import { Figure, SIDE } from "./parts/base.js";

export default class extends Figure {
  static heading = "A genome, and the network that it makes";
  static sources = [
    "worlds.snake.design.hand_design",
    "brains.kinds.neat.genome.Gene",
    "brains.kinds.neat.expression.write_network",
  ];
  static inputs = { side: { ...SIDE, help: "A wider board has more cells level with the head." } };

  compute() {
    return this.call("chapters.neat.snake.design", this.values);
  }

  view() {
    return html`<div class="columns board-genes" data-linked>
      <div class="stack">${geneCards(this.result)}${this.controls()}</div>
      <div class="stack">
        ${network(this.result, { label: "The hand design", aspect: 1.2 })}${legend(NETWORK_LEGEND.slice(0, 2))}
      </div>
    </div>`;
  }
}
