/** <evo-creatures-crossover>: two strips of weights, a child of theirs, and where many children land. */
import { canvas, colour, html, legend, number, stats } from "../../kit/index.js";
import { Figure, SEED, titled } from "./parts/base.js";

const DESCRIPTIONS = {
  uniform: "Each weight comes from one parent or the other, by the toss of a coin.",
  point: "The child is parent A up to a random cut, and parent B after it.",
  interpolation: "The child lies at a random point on the straight line between the parents.",
  sbx: "Each weight lands near one parent’s, and sometimes beyond it.",
};
const ORIGINS = { "parent-a": "A", "parent-b": "B", changed: "•" };
/** The largest weight that the pictures have room for. */
const REACH = 1.3;

/** @param {string} label @param {ArrayLike<number>} weights @param {(place: number) => keyof typeof ORIGINS} origin */
function strip(label, weights, origin) {
  const bars = Array.from(
    weights,
    (weight, place) => html`<li title=${number(weight, 2)} data-origin=${origin(place)}
      style="--key: var(--${origin(place)}); --weight: ${Math.max(-1, Math.min(1, weight / REACH))}">
      ${label === "Child" ? ORIGINS[origin(place)] : ""}</li>`,
  );
  return titled(label, html`<ol class="weights" aria-label="${label}: weights">${bars}</ol>`);
}

export default class extends Figure {
  static heading = "Four ways to mix two parents";
  static sources = ["uniform", "point", "interpolation", "sbx"].map((name) => `brains.weights.${name}`);
  /** @type {typeof Figure.inputs} */
  static inputs = {
    method: {
      value: "uniform",
      choices: {
        uniform: "Uniform",
        point: "Single point",
        interpolation: "Interpolation",
        sbx: "Simulated binary",
      },
    },
    seed: SEED,
  };

  compute() {
    return this.call("chapters.creatures.operators.cross", this.values);
  }

  /** @type {import("../../views/canvas.js").Draw} */
  #cloud = (context, { width, height }) => {
    const { a, b, children } = this.result;
    /** @param {ArrayLike<number>} weights @param {number} radius @param {string} fill */
    const dot = (weights, radius, fill) => {
      const [x, y] = [
        (1 + weights[0] / REACH) * (width / 2),
        (1 - weights[a.length - 1] / REACH) * (height / 2),
      ];
      context.fillStyle = fill;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
      return { x, y };
    };
    context.fillStyle = colour("line");
    context.fillRect(width / 2, 0, 1, height);
    context.fillRect(0, height / 2, width, 1);
    context.fillStyle = colour("muted");
    context.fillText("last weight ↑", width / 2 + 6, 16);
    context.textAlign = "right";
    context.fillText("first weight →", width - 8, height / 2 + 16);
    for (const [name, weights] of Object.entries({ a, b })) {
      const { x, y } = dot(weights, 11, colour(`parent-${name}`));
      dot(weights, 8, colour("sunken"));
      context.fillStyle = colour(`parent-${name}`);
      context.fillText(name.toUpperCase(), x - 15, y - 9);
    }
    for (let start = 0; start < children.length; start += a.length)
      dot(children.subarray(start), 3.5, colour("changed", 0.4));
  };

  view() {
    const { a, b, children } = this.result;
    const child = children.subarray(0, a.length);
    /** @param {number} place */
    const origin = (place) =>
      child[place] === a[place] ? "parent-a" : child[place] === b[place] ? "parent-b" : "changed";
    /** @param {string} name */
    const count = (name) => Array.from(child).filter((_, place) => origin(place) === name).length;
    const label = "Many children of these parents, placed by their first and last weights";
    return html`<div class="row optional">${this.segments("Crossover", "method")}<span class="end">${this.dice("Another child")}</span></div>
      <p class="description" role="status">${DESCRIPTIONS[/** @type {keyof typeof DESCRIPTIONS} */ (this.values.method)]}</p>
      <div class="split">
        <div class="stack" data-picture>
          ${strip("Parent A", a, () => "parent-a")}${strip("Parent B", b, () => "parent-b")}${strip("Child", child, origin)}
          ${legend([
            { label: "A: from parent A", colour: "parent-a" },
            { label: "B: from parent B", colour: "parent-b" },
            { label: "•: a new value", colour: "changed" },
          ])}
        </div>
        <div class="stack">
          ${titled(`Where ${children.shape[0]} children land`, html`<div class="inset">${canvas(this.#cloud, { label, aspect: 1.25 })}</div>`)}
          ${stats({ "From A": count("parent-a"), "From B": count("parent-b"), New: count("changed") })}
        </div>
      </div>`;
  }
}
