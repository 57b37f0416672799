/** Paints the ecosystem from above. In the arena y points up, and a creature is 1 unit across. */
import { number } from "../text.js";
import { colour, DIETS, mix } from "../theme.js";

/**
 * @typedef {import("../player.js").Replay} Replay
 * @typedef {import("../canvas.js").Size} Size
 * @typedef {{x: number, y: number, energy: number}} Thing
 */

/** The colour of each material, in Python's order: rock, plant, creature. */
export const MATERIALS = ["edge", "food", DIETS[0]];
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
export const WILD_LEGEND = [
  LEGEND[0],
  { label: "Grazer", colour: DIETS[0] },
  { label: "Omnivore", colour: DIETS[1] },
  { label: "Hunter", colour: DIETS[2] },
  { label: "Bitten", colour: PAIN },
];
/** Below this many pixels to a unit, a creature's eyes and core would only blur it. */
const DETAIL_PIXELS = 13;
const METEOR_FRAMES = 15;
const TRAIL_FRAMES = 6;
/** In a view of the whole wild, a creature is drawn at least this wide, if need be larger than it is. */
const LEAST_PIXELS = 7;

/** @param {number} diet */
export const dietColour = (diet) =>
  diet < 0.5 ? mix(DIETS[0], DIETS[1], 2 * diet) : mix(DIETS[1], DIETS[2], 2 * diet - 1);

/** The slots of the state in focus, as it was when it looked at this frame. @param {Replay} replay @param {number} frame */
export function stateAt({ frames: { neurons } }, frame) {
  if (!neurons) return undefined;
  const [count, slots] = neurons.shape;
  const start = Math.min(Math.floor(frame) + 1, count - 1) * slots;
  return /** @type {Float32Array} */ (neurons.subarray(start, start + slots));
}

/**
 * What each ray hit: a material, or -1. In the wild it is the nearest, and a creature comes with its `diet`.
 * @param {Replay} replay @param {Float32Array} state
 * @returns {{nearness: number, material: number, diet?: number}[]}
 */
export function sightOf({ scene }, state) {
  const [rays] = scene.rays.shape;
  if (scene.diets)
    return Array.from({ length: rays }, (_, ray) => {
      const [rock, plant, grazer, hunter] = [0, 1, 2, 3].map((row) => state[row * rays + ray]);
      const seen = [rock, plant, Math.min(1, grazer + hunter)];
      const nearness = Math.max(...seen);
      const material = nearness > 0 ? seen.indexOf(nearness) : -1;
      return { nearness, material, diet: material === CREATURE ? hunter / (grazer + hunter) : undefined };
    });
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
export function hexagon(context, radius) {
  context.beginPath();
  for (let corner = 0; corner < FACES; corner++) context.lineTo(...cornerAt(corner, radius));
  context.closePath();
}

/**
 * A creature at the origin, looking along x. Its core grows with its energy.
 * @param {CanvasRenderingContext2D} context @param {Replay["scene"]} scene @param {number} energy @param {Parameters<typeof colour>[0]} name Its colour.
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

/** @param {Replay} replay @param {number} frame @param {number} thing @returns {Thing} */
export function thingAt({ scene, frames }, frame, thing) {
  const [now, next] = around(frames.things, frame, thing);
  // What sprouts, is born or dies must not glide over from where it was not.
  const share = scene.materials[thing] === CREATURE && now[2] && next[2] ? frame % 1 : 0;
  const at = (/** @type {number} */ column) =>
    (now[column] + (next[column] - now[column]) * share) * (scene.units?.things ?? 1);
  return { x: at(0), y: at(1), energy: at(2) };
}

/** The living creature nearest to a place, or -1. @param {Replay} replay @param {number} frame @param {{x: number, y: number}} place */
export function creatureNear(replay, frame, place, reach = Number.POSITIVE_INFINITY) {
  let [nearest, least] = [-1, reach];
  for (let creature = 0; creature < replay.frames.facing.shape[1]; creature++) {
    const { x, y, energy } = thingAt(replay, frame, creature);
    const distance = Math.hypot(x - place.x, y - place.y);
    if (energy > 0 && distance < least) [nearest, least] = [creature, distance];
  }
  return nearest;
}

/** Where the creature in focus is or, if it is not alive, where it last was or will first be. @param {Replay} replay @param {number} frame */
function followed(replay, frame) {
  const [count] = replay.frames.things.shape;
  for (let away = 0; away < count; away++)
    for (const other of [frame - away, frame + away].filter((one) => one >= 0 && one < count)) {
      const thing = thingAt(replay, away ? Math.floor(other) : frame, replay.scene.focus);
      if (thing.energy > 0) return thing;
    }
  return thingAt(replay, frame, replay.scene.focus);
}

export default class Painter {
  aspect = 1;
  legend = LEGEND;
  /** From the arena to CSS pixels, as last drawn. */
  #view = new DOMMatrix();

  /** @param {Replay} replay */
  legendOf({ scene }) {
    return scene.diets ? WILD_LEGEND : LEGEND;
  }

  /** The place in the arena under a pixel. @param {{x: number, y: number}} pixel */
  placeAt({ x, y }) {
    return this.#view.inverse().transformPoint({ x, y });
  }

  /** @param {Replay} replay @param {number} frame */
  status(replay, frame) {
    if (replay.scene.quiet || replay.scene.focus < 0) return {};
    return { Energy: `${number(thingAt(replay, frame, replay.scene.focus).energy, 1)} J` };
  }

  /**
   * With `scene.window`, it shows that many units around the creature in focus.
   * @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay @param {number} frame
   */
  draw(context, { width, height }, replay, frame) {
    const { size, window: span = size, focus, materials } = replay.scene;
    const middle = span < size && focus >= 0 ? followed(replay, frame) : { x: size / 2, y: size / 2 };
    // The wild's view stays within the walls, so that it moves smoothly as `window` narrows.
    for (const axis of replay.scene.diets && span < size ? /** @type {const} */ (["x", "y"]) : [])
      middle[axis] = Math.max(span / 2, Math.min(size - span / 2, middle[axis]));
    const scale = (Math.min(width, height) - 8) / Math.min(span, size);
    this.#view = new DOMMatrix()
      .translate(width / 2, height / 2)
      .scale(scale, -scale)
      .translate(-middle.x, -middle.y);
    context.setTransform(context.getTransform().multiply(this.#view));
    const isDry = replay.frames.drought?.[Math.floor(frame)];
    const ground = replay.scene.diets ? mix("surface", MATERIALS[PLANT], 0.06) : "surface";
    context.fillStyle = colour(isDry ? mix("surface", "parent-b", 0.15) : ground);
    context.fillRect(0, 0, size, size);
    context.strokeStyle = colour(MATERIALS[ROCK]);
    context.lineWidth = 3 / scale;
    context.strokeRect(0, 0, size, size);
    context.beginPath();
    context.rect(0, 0, size, size);
    context.clip();

    context.lineWidth = 1 / scale;
    if (replay.scene.sound_range) this.#calls(context, replay, frame);
    if (focus >= 0) this.#rays(context, replay, frame);
    this.#events(context, replay, frame);
    for (let thing = materials.length - 1; thing >= 0; thing--)
      this.#thing(context, replay, frame, thing, scale);
  }

  /** The wall down the middle, and the fading glow of a meteor. @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} frame */
  #events(context, { scene: { size, events = [] }, frames }, frame) {
    const half = frames.wall?.[Math.floor(frame)] ?? 0;
    context.fillStyle = colour(MATERIALS[ROCK]);
    context.fillRect(size / 2 - half, 0, 2 * half, size);
    for (const { name, step, values } of events) {
      const age = (frame - step) / METEOR_FRAMES;
      if (name !== "meteor" || age < 0 || age >= 1) continue;
      disc(context, values[0], values[1], values[2]);
      context.fillStyle = colour(FOCUS, 0.7 * (1 - age));
      context.fill();
    }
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
    for (const [ray, { nearness, material, diet }] of sightOf(replay, state).entries()) {
      const [x, y, angle] = rays.subarray(3 * ray);
      const length = (1 - nearness) * range;
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
      const hit = diet === undefined ? MATERIALS[material] : dietColour(diet);
      context.strokeStyle = material < 0 ? colour(FOCUS, replay.scene.diets ? 0.4 : 0.16) : colour(hit, 0.7);
      context.stroke();
    }
    context.restore();
  }

  /** Saves the context, and goes into a creature's own frame. @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} frame @param {number} creature */
  #enter(context, replay, frame, creature) {
    const { x, y } = thingAt(replay, frame, creature);
    const [now, next] = around(replay.frames.facing, frame, creature);
    const [ahead, left] = [0, 1].map((axis) => now[axis] + (next[axis] - now[axis]) * (frame % 1));
    context.save();
    context.translate(x, y);
    context.rotate(Math.atan2(left, ahead));
  }

  /** @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} frame @param {number} thing @param {number} scale Pixels to a unit. */
  #thing(context, replay, frame, thing, scale) {
    const { scene, frames } = replay;
    const { x, y, energy } = thingAt(replay, frame, thing);
    const [material, radius] = [scene.materials[thing], scene.radii[thing]];
    if (material !== ROCK && energy <= 0) return;
    if (material === CREATURE) {
      if (scene.diets) this.#trail(context, replay, frame, thing, { x, y });
      this.#enter(context, replay, frame, thing);
      const bitten = frames.pain[Math.floor(frame) * frames.pain.shape[1] + thing] > 0;
      if (bitten) {
        disc(context, 0, 0, 1.5 * radius);
        context.fillStyle = colour(PAIN, 0.4);
        context.fill();
      }
      if (scene.diets) this.#wildCreature(context, scene, thing, energy, scale);
      else drawCreature(context, scene, energy, thing === scene.focus ? FOCUS : MATERIALS[CREATURE]);
      return context.restore();
    }
    if (scene.diets && material === PLANT) {
      // Paler than in a round, since hundreds of them would hide the creatures.
      disc(context, x, y, radius * Math.sqrt(energy / scene.plant_energy));
      context.fillStyle = colour(MATERIALS[PLANT], 0.45);
      return context.fill();
    }
    disc(context, x, y, radius);
    context.fillStyle = colour(mix("surface", MATERIALS[material], material === ROCK ? 0.75 : 0.3));
    context.fill();
    if (material === ROCK) return;
    disc(context, x, y, radius * Math.sqrt(energy / scene.plant_energy));
    context.fillStyle = colour(MATERIALS[PLANT]);
    context.fill();
  }

  /** @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} frame @param {number} creature @param {{x: number, y: number}} at */
  #trail(context, replay, frame, creature, { x, y }) {
    const before = thingAt(replay, Math.max(0, frame - TRAIL_FRAMES), creature);
    if (before.energy <= 0) return;
    const angle = Math.atan2(y - before.y, x - before.x);
    context.beginPath();
    context.arc(x, y, 0.3, angle - TURN / 4, angle + TURN / 4);
    context.lineTo(before.x, before.y);
    context.fillStyle = colour(dietColour(replay.scene.diets[creature]), 0.22);
    context.fill();
  }

  /** Its colour and its spikes show its diet, and a ring marks the one in focus. @param {CanvasRenderingContext2D} context @param {Replay["scene"]} scene @param {number} creature @param {number} energy @param {number} scale */
  #wildCreature(context, scene, creature, energy, scale) {
    const [tint, radius] = [dietColour(scene.diets[creature]), scene.radii[creature]];
    if (creature === scene.focus) {
      disc(context, 0, 0, Math.max(2 * radius, 9 / scale));
      context.strokeStyle = colour("ink");
      context.lineWidth = 1.5 / scale;
      context.stroke();
    }
    const larger = Math.max(1, LEAST_PIXELS / (2 * radius * scale));
    context.scale(larger, larger);
    context.beginPath();
    for (let corner = 0; corner < FACES; corner += 0.5)
      context.lineTo(
        ...cornerAt(corner, radius * (corner % 1 ? 0.8 : 1 + 0.55 * scene.diets[creature] ** 2)),
      );
    context.fillStyle = colour(tint);
    context.fill();
    if (scale >= DETAIL_PIXELS) return drawCreature(context, scene, energy, tint);
    disc(context, scene.mouth[0], 0, scene.mouth[1]);
    context.fillStyle = colour("ink");
    context.fill();
  }
}
