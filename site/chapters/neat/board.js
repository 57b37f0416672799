/** A board that the reader lays out, and what the hand design would do on it. */

import { button, canvas, choice, html, number } from "../../kit/index.js";
import { network } from "../../views/network.js";
import { drawBoard } from "../../views/worlds/snake.js";
import { Figure } from "./parts/base.js";

const SIDE = 10;
const HEADINGS = ["east", "south", "west", "north"];
const DECISIONS = ["It turns left.", "It goes straight.", "It turns right."];
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };

export default class extends Figure {
  static heading = "Set it a problem";
  static sources = [
    "worlds.snake.rules.see",
    "brains.network.fire",
    "brains.network.activate",
    "worlds.snake.rules.steer",
  ];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    body: { value: [45, 55, 65, 66, 67] },
    facing: { value: 3, min: 0, max: 3, step: 1 },
    apple: { value: 42, min: 0, max: SIDE * SIDE - 1, step: 1 },
  };

  #tool = "apple";
  /** The one cell that Tab stops at. */
  #cursor = 42;
  /** @type {import("../../views/graph.js").Graph | undefined} */
  #graph;

  async setup() {
    this.#graph = await this.call("chapters.neat.snake.design", { side: SIDE });
  }

  compute() {
    const { body, facing, apple } = this.values;
    return this.call("chapters.neat.snake.decide", { side: SIDE, body, heading: facing, apple });
  }

  /** @param {number} cell */
  #place(cell) {
    const [head, ...tail] = /** @type {number[]} */ (this.values.body);
    const rest = tail.filter((other) => other !== cell);
    this.#cursor = cell;
    if (this.#tool === "apple") return this.set({ apple: cell, body: [head, ...rest] });
    if (this.#tool === "head") return this.set({ body: [cell, ...rest] });
    return this.set({ body: [head, ...(rest.length < tail.length ? rest : [...tail, cell])] });
  }

  /** @param {KeyboardEvent} event */
  #press = (event) => {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    this.#cursor = (this.#cursor + KEY_STEPS[event.key] + SIDE * SIDE) % (SIDE * SIDE);
    /** @type {HTMLElement} */ (this.querySelectorAll(".cells > button")[this.#cursor]).focus();
    this.update();
  };

  view() {
    const { position, values, left, right, turn } = this.result;
    const { body, apple, heading } = position;
    /** @param {unknown} _ @param {number} cell */
    const square = (_, cell) => {
      const holds =
        cell === apple ? "apple" : cell === body[0] ? "head" : body.includes(cell) ? "body" : "empty";
      return html`<button tabindex=${cell === this.#cursor ? 0 : -1} @click=${() => this.#place(cell)}
        aria-label="Row ${Math.floor(cell / SIDE) + 1}, column ${(cell % SIDE) + 1}: ${holds}"></button>`;
    };
    /** @param {string} name @param {number} value @param {boolean} wins */
    const output = (name, value, wins) =>
      html`<div class="output" ?data-wins=${wins}>${name} <b>${number(value, 2)}</b><i style="--share: ${value}"></i></div>`;
    /** @param {string} tool */
    const take = (tool) => {
      this.#tool = tool;
      this.update();
    };
    return html`<div class="row">
        <span class="muted">Place</span>
        ${choice("What to place", { apple: "Apple", body: "Body", head: "Head" }, this.#tool, take)}
        ${button("Turn the head", () => this.set({ facing: (this.values.facing + 1) % 4 }), { icon: "reset" })}
      </div>
      <div class="beside">
        <div class="playfield">
          ${canvas((context, { width }) => drawBoard(context, width, position), { label: `The snake faces ${HEADINGS[heading]}`, aspect: 1 })}
          <div class="cells" role="group" aria-label="Cells. Arrow keys move." @keydown=${this.#press}>${Array.from({ length: SIDE * SIDE }, square)}</div>
        </div>
        <div class="stack">
          ${this.#graph && network(this.#graph, { label: "The hand design", values, aspect: 1.34 })}
          <div class="outputs" role="status">
            ${output("Left", left, turn < 0)}${output("Right", right, turn > 0)}
            <strong>${DECISIONS[turn + 1]}</strong>
          </div>
        </div>
      </div>`;
  }
}
