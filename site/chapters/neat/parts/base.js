/** What several of the chapter's widgets share. */

import { html, player, Widget } from "../../../kit/index.js";
import { liveBrain } from "../../../views/network.js";

/** @type {import("../../../kit/inputs.js").Input} */
export const SEED = { value: 1, min: 0, max: 2 ** 31 - 1, step: 1 };
/** @type {import("../../../kit/inputs.js").Input} */
export const SIDE = {
  value: 10,
  label: "Board",
  unit: "cells a side",
  min: 4,
  max: 16,
  step: 1,
  help: "A smaller board is a shorter game.",
};

/** A probability. Its limits let a reader type 50% too. @param {number} value @param {string} label @param {string} help */
export const chance = (value, label, help) => ({ value, label, help, min: 0, max: 1, step: 0.01 });

/**
 * A graph with some of its links tinted.
 * @param {import("../../../views/graph.js").Graph} graph @param {(id: number) => string | false | undefined} markOf
 */
export const marked = (graph, markOf) => ({
  ...graph,
  links: graph.links.map((link) => ({ ...link, mark: markOf(link.id) || undefined })),
});

export class Figure extends Widget {
  static styles = ["chapters/neat/styles.css", "chapters/neat/genomes.css", "chapters/neat/populations.css"];
}

/** A game of snake beside the brain that plays it. @param {HTMLElement} widget @param {any} replay @param {string} who */
export function gameAndBrain(widget, replay, who, aspect = 1.4) {
  const { brain, onFrame } = liveBrain(widget, replay, { label: `The brain of ${who}`, aspect });
  return html`<div class="beside">${player("snake", replay, { label: `A game by ${who}`, onFrame })}<div class="stack brain">${brain}</div></div>`;
}
