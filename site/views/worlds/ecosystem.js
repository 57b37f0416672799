/** Paints the ecosystem from above. In the arena y points up, and a creature is 1 unit across. */
import { number } from "../text.js";
import { colour, mix } from "../theme.js";

/**
 * @typedef {import("../player.js").Replay} Replay
 * @typedef {import("../canvas.js").Size} Size
 * @typedef {{x: number, y: number, energy: number}} Thing
 */

/** The colour of each material, in Python's order: rock, plant, creature. */
export const MATERIALS = ["edge", "food", "species-0"];
export const [SOUND, PAIN, FOCUS] = ["parent-a", "danger", "best"];
const [ROCK, PLANT, CREATURE] = [0, 1, 2];
export const FACES = 6;
const TURN = 2 * Math.PI;
export const LEGEND = [
  { label: "Plant", colour: MATERIALS[PLANT] },
  { label: "Rock", colour: MATERIALS[ROCK] },
  { label: "Creature", colour: MATERIALS[CREATURE] },
  { label: "In focus", colour: FOCUS },
  { label: "Bitten", colour: PAIN },
  { label: "Call", colour: SOUND, mark: "stroke" },
];

/** The slots of the state in focus, as it was when it looked at this frame. @param {Replay} replay @param {number} frame */
export function stateAt({ frames: { neurons } }, frame) {
  if (!neurons) return undefined;
  const [count, slots] = neurons.shape;
  const start = Math.min(Math.floor(frame) + 1, count - 1) * slots;
  return /** @type {Float32Array} */ (neurons.subarray(start, start + slots));
}

/** What each ray hit: a material, or -1. @param {Replay} replay @param {Float32Array} state */
export function sightOf({ scene }, state) {
  const [rays] = scene.rays.shape;
  return Array.from({ length: rays }, (_, ray) => ({
    nearness: state[ray],
    material: MATERIALS.findIndex((_name, material) => state[(1 + material) * rays + ray] > 0),
  }));
}

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {number} radius */
export function disc(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
}

/** A corner of a hexagon whose face 0 looks along x. Face f ends at corner f. @param {number} corner @param {number} radius */
export function cornerAt(corner, radius) {
  const angle = ((corner + 0.5) * TURN) / FACES;
  return /** @type {[number, number]} */ ([radius * Math.cos(angle), radius * Math.sin(angle)]);
}

/** @param {CanvasRenderingContext2D} context @param {number} radius */
function hexagon(context, radius) {
  context.beginPath();
  for (let corner = 0; corner < FACES; corner++) context.lineTo(...cornerAt(corner, radius));
  context.closePath();
}

/**
 * A creature at the origin, looking along x. Its core grows with its energy.
 * @param {CanvasRenderingContext2D} context @param {Replay["scene"]} scene @param {number} energy @param {string} name Of its colour.
 */
export function drawCreature(context, { mouth, rays, radii, start_energy }, energy, name) {
  disc(context, mouth[0], 0, mouth[1]);
  context.fillStyle = colour("ink");
  context.fill();
  hexagon(context, radii[0]);
  context.fillStyle = colour(mix("surface", name, 0.35));
  context.fill();
  context.strokeStyle = colour(name);
  context.lineWidth = 0.08;
  context.stroke();
  hexagon(context, (radii[0] * energy) / (energy + start_energy));
  context.fillStyle = colour(name);
  context.fill();
  for (const side of [1, -1]) {
    disc(context, rays[0], side * rays[1], 0.09);
    context.fillStyle = colour("surface");
    context.fill();
    context.strokeStyle = colour("ink");
    context.lineWidth = 0.04;
    context.stroke();
  }
}

/**
 * One row of an array of frames, at this frame and at the next.
 * @param {any} array @param {number} frame @param {number} row @returns {[Float32Array, Float32Array]}
 */
function around(array, frame, row) {
  const [count, rows, columns] = array.shape;
  const at = (/** @type {number} */ whole) => {
    const start = (Math.min(whole, count - 1) * rows + row) * columns;
    return array.subarray(start, start + columns);
  };
  return [at(Math.floor(frame)), at(Math.floor(frame) + 1)];
}

/** @param {any} array @param {number} frame @param {number} row */
function blended(array, frame, row) {
  const [now, next] = around(array, frame, row);
  return now.map((value, column) => value + (next[column] - value) * (frame % 1));
}

/** @param {Replay} replay @param {number} frame @param {number} thing @returns {Thing} */
export function thingAt({ scene, frames }, frame, thing) {
  // A plant that sprouts must not glide over from where it was eaten.
  const moves = scene.materials[thing] === CREATURE;
  const [x, y, energy] = blended(frames.things, moves ? frame : Math.floor(frame), thing);
  return { x, y, energy };
}

export default class Painter {
  aspect = 1;
  legend = LEGEND;
  /** From the arena to CSS pixels, as last drawn. */
  #view = new DOMMatrix();

  /** The place in the arena under a pixel. @param {{x: number, y: number}} pixel */
  placeAt({ x, y }) {
    return this.#view.inverse().transformPoint({ x, y });
  }

  /** @param {Replay} replay @param {number} frame */
  status(replay, frame) {
    if (replay.scene.quiet) return {};
    return { Energy: `${number(thingAt(replay, frame, replay.scene.focus).energy, 1)} J` };
  }

  /**
   * With `scene.window`, it shows that many units around the creature in focus.
   * @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay @param {number} frame
   */
  draw(context, { width, height }, replay, frame) {
    const { size, window: span = size, focus, materials } = replay.scene;
    const middle = span < size ? thingAt(replay, frame, focus) : { x: size / 2, y: size / 2 };
    const scale = (Math.min(width, height) - 8) / Math.min(span, size);
    this.#view = new DOMMatrix()
      .translate(width / 2, height / 2)
      .scale(scale, -scale)
      .translate(-middle.x, -middle.y);
    context.setTransform(context.getTransform().multiply(this.#view));
    context.fillStyle = colour("surface");
    context.fillRect(0, 0, size, size);
    context.strokeStyle = colour(MATERIALS[ROCK]);
    context.lineWidth = 3 / scale;
    context.strokeRect(0, 0, size, size);
    context.beginPath();
    context.rect(0, 0, size, size);
    context.clip();

    context.lineWidth = 1 / scale;
    this.#calls(context, replay, frame);
    this.#rays(context, replay, frame);
    for (let thing = materials.length - 1; thing >= 0; thing--) this.#thing(context, replay, frame, thing);
  }

  /** @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay */
  thumbnail(context, size, replay) {
    this.draw(
      context,
      size,
      { ...replay, scene: { ...replay.scene, window: 12 } },
      replay.frames.things.shape[0] - 1,
    );
  }

  /** Only the calls that can reach the creature in focus: all of them would hide the rest. @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} frame */
  #calls(context, replay, frame) {
    const { calls } = replay.frames;
    const { sound_range: range, focus } = replay.scene;
    const hearer = thingAt(replay, frame, focus);
    for (let caller = 0; caller < (calls?.shape[1] ?? 0); caller++) {
      const [[, , before], [x, y, after]] = around(calls, frame, caller);
      const start = before > after ? 0 : before;
      const radius = start + (after - start) * (frame % 1);
      if (radius <= 0 || radius >= range || Math.hypot(x - hearer.x, y - hearer.y) > range) continue;
      disc(context, x, y, radius);
      context.strokeStyle = colour(SOUND, 0.6 * (1 - radius / range));
      context.stroke();
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} frame */
  #rays(context, replay, frame) {
    const { rays, sight_range: range, focus } = replay.scene;
    const state = stateAt(replay, frame);
    if (!state || !range || thingAt(replay, frame, focus).energy <= 0) return;
    this.#enter(context, replay, frame, focus);
    for (const [ray, { nearness, material }] of sightOf(replay, state).entries()) {
      const [x, y, angle] = rays.subarray(3 * ray);
      const length = (1 - nearness) * range;
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
      context.strokeStyle = material < 0 ? colour(FOCUS, 0.16) : colour(MATERIALS[material], 0.7);
      context.stroke();
    }
    context.restore();
  }

  /** Saves the context, and goes into a creature's own frame. @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} frame @param {number} creature */
  #enter(context, replay, frame, creature) {
    const { x, y } = thingAt(replay, frame, creature);
    const [ahead, left] = blended(replay.frames.facing, frame, creature);
    context.save();
    context.translate(x, y);
    context.rotate(Math.atan2(left, ahead));
  }

  /** @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} frame @param {number} thing */
  #thing(context, replay, frame, thing) {
    const { scene, frames } = replay;
    const { x, y, energy } = thingAt(replay, frame, thing);
    const [material, radius] = [scene.materials[thing], scene.radii[thing]];
    if (material !== ROCK && energy <= 0) return;
    if (material === CREATURE) {
      this.#enter(context, replay, frame, thing);
      const bitten = frames.pain[Math.floor(frame) * frames.pain.shape[1] + thing] > 0;
      if (bitten) {
        disc(context, 0, 0, 1.5 * radius);
        context.fillStyle = colour(PAIN, 0.4);
        context.fill();
      }
      drawCreature(context, scene, energy, thing === scene.focus ? FOCUS : MATERIALS[CREATURE]);
      return context.restore();
    }
    disc(context, x, y, radius);
    context.fillStyle = colour(mix("surface", MATERIALS[material], material === ROCK ? 0.75 : 0.3));
    context.fill();
    if (material === ROCK) return;
    disc(context, x, y, radius * Math.sqrt(energy / scene.plant_energy));
    context.fillStyle = colour(MATERIALS[PLANT]);
    context.fill();
  }
}
