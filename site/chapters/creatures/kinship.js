/** <evo-creatures-kinship>: NEAT's distance between a creature and a child that has lost muscles. */

import { html, number } from "../../kit/index.js";
import { network } from "../../views/network.js";
import { significant } from "../../views/text.js";
import { Figure, portrait, SEED, titled } from "./parts/base.js";

export default class extends Figure {
  static heading = "When the body changes the brain";
  static sources = [
    "brains.kinds.neat.distance.terms",
    "brains.kinds.neat.distance.compare",
    "brains.kinds.neat.birth.adapt",
  ];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    lost: {
      value: 3,
      label: "Muscles lost",
      min: 0,
      max: 6,
      step: 1,
      help: "Each takes its output and links with it.",
    },
    coefficient: {
      value: 0.15,
      label: "Output count, c₄",
      min: 0,
      max: 0.5,
      step: 0.01,
      help: "Distance for each output that one has more.",
    },
    threshold: {
      value: 0.6,
      label: "Threshold",
      min: 0.05,
      max: 2,
      step: 0.05,
      help: "Farther than this is another species.",
    },
    seed: SEED,
  };

  async compute() {
    const { values } = this;
    const kinship = await this.call("chapters.creatures.operators.kinship", values);
    const { parent, child } = kinship;
    for (const part of ["nodes", "links"]) {
      const kept = new Set(child.graph[part].map((/** @type {any} */ { id }) => id));
      for (const one of parent.graph[part]) if (!kept.has(one.id)) one.mark = "changed";
    }
    return { ...kinship, ...values, graphs: [parent.graph, child.graph] };
  }

  view() {
    const { parent, child, graphs, comparison, terms, total, together, coefficient, threshold } = this.result;
    const relatives = Object.entries({ Parent: parent, Child: child }).map(([name, { still, graph }]) =>
      titled(`${name}: ${still.scene.rest_lengths.length} muscles, ${graph.links.length} genes`, [
        html`<div class="inset">${portrait(still, `The ${name.toLowerCase()}’s body`, 2.6)}</div>`,
        network(graph, { label: `The ${name.toLowerCase()}’s network`, height: 210, among: graphs }),
      ]),
    );
    const parts = [
      [
        "Unshared genes",
        `(${comparison.excess} + ${comparison.disjoint}) / ${comparison.size}`,
        terms.excess + terms.disjoint,
        "species-0",
      ],
      ["Weight gap", "(no mutation)", terms.weight, "species-1"],
      ["Output count", `${number(coefficient)} × ${comparison.output_gap}`, terms.outputs, "changed"],
      ["Distance", "", total, "ink"],
    ];
    const reach = Math.max(total, threshold) * 1.15;
    const rows = parts.map(
      ([
        label,
        working,
        value,
        colour,
      ]) => html`<div style="--key: var(--${colour}); --share: ${value / reach}">
        <dt>${label} <span class="unit">${working}</span></dt><dd><i></i>${number(value, 2)}</dd>
      </div>`,
    );
    // Enough figures that two numbers which differ never look the same.
    const [distance, limit] = [total, threshold].map((value) => significant(value, 9));
    return html`<div class="columns">${relatives}</div>
      <dl class="sum worked" style="--threshold: ${threshold / reach}">${rows}</dl>
      <p class="verdict" role="status">
        ${distance} is ${together ? "within" : "beyond"} the threshold of ${limit}: the child
        ${together ? "stays in its parent’s species, and competes with it" : "founds a species of its own, and competes only there"}.
      </p>
      ${this.settingsPanel("Another creature")}`;
  }
}
