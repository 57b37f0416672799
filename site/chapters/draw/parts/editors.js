/** The two editors, of the body and of the ground, each with examples to start from. */
import { html, icon } from "../../../kit/index.js";
import { SkeletonEditor, skeletonPicture } from "../../../kit/skeleton-editor.js";
import { UNNAMED } from "./drawings.js";
import { GroundEditor, groundPicture } from "./ground.js";

/**
 * @typedef {import("../../../kit/skeleton-editor.js").Skeleton} Skeleton
 * @typedef {import("./ground.js").Ground} Ground
 */

const SWIMMERS = ["Fish"];
/** Of the world's own ground, which may be endless, this many points can be edited. */
const MOST_POINTS = 64;

/** @param {string} name @param {unknown} picture @param {() => unknown} onClick */
const example = (name, picture, onClick) =>
  html`<button type="button" data-once @click=${onClick}>${picture}<span>${name}</span></button>`;

export class Editors {
  #figure;
  #animals;
  #grounds;
  #body;
  #ground;

  /** @param {import("../creature.js").default} figure @param {Record<string, Skeleton>} animals @param {Record<string, Ground>} grounds */
  constructor(figure, animals, grounds) {
    this.#figure = figure;
    this.#animals = animals;
    this.#grounds = grounds;
    const update = () => figure.update();
    this.#body = new SkeletonEditor(update, (body, gesture) => figure.drawing.edit({ body }, gesture));
    this.#ground = new GroundEditor(update, this.#setGround);
  }

  /** @param {Ground} ground @param {unknown} [gesture] */
  #setGround = (ground, gesture) => {
    const { drawing, creature } = this.#figure;
    drawing.edit({ grounds: { ...creature.grounds, [creature.task]: ground } }, gesture);
  };

  /** @param {string} name @param {Skeleton} body */
  #startFrom(name, body) {
    this.#body.deselect();
    if (!body.nodes.length) this.#body.tool = "bone";
    this.#figure.drawing.edit({ name, body, brain: "", ...(SWIMMERS.includes(name) && { task: "swim" }) });
  }

  /** What to do next: what Python wants mended, or else how the tool works. @param {string} hint */
  #hint(hint) {
    const { refusal, creature } = this.#figure;
    const needsMending = Boolean(refusal) && creature.body.nodes.length > 1;
    return html`<p class="draw-hint" role="status" ?data-mend=${needsMending}>${needsMending ? refusal : hint}</p>`;
  }

  body() {
    const { drawing, creature } = this.#figure;
    return html`${this.#body.view(creature.body, drawing.buttons())} ${this.#hint(this.#body.hint)}
      <div class="draw-examples" role="group" aria-label="Start from">
        ${example("Blank", icon("edit"), () => this.#startFrom(UNNAMED, { nodes: [], links: [] }))}
        ${Object.entries(this.#animals).map(([name, body]) => example(name, skeletonPicture(body), () => this.#startFrom(name, body)))}
      </div>`;
  }

  /** @param {Float32Array} [usual] The world's own ground, as a replay has it. */
  ground(usual = Float32Array.of(0, 0, 0, 0, 0, 0)) {
    const { drawing, creature } = this.#figure;
    // Its first and last points only carry the level ground on.
    const inner = usual.subarray(2, -2);
    /** @type {Ground} */
    const points = Array.from({ length: Math.min(inner.length / 2, MOST_POINTS) }, (_, n) => [
      inner[2 * n],
      inner[2 * n + 1],
    ]);
    const ground = creature.grounds[creature.task] ?? (points.length ? points : [[0, 0]]);
    return html`${this.#ground.view(ground, drawing.buttons())} ${this.#hint(this.#ground.hint)}
      <div class="draw-examples" role="group" aria-label="Start from">
        ${Object.entries(this.#grounds).map(([name, ground]) => example(name, groundPicture(ground), () => this.#setGround(ground)))}
      </div>`;
  }
}
