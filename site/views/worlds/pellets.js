/**
 * Paints a creature of spheres and muscles chasing pellets, through a camera that follows it. A replay with no
 * `pellet` frames is seen close up from the side, and one whose scene has `hertz` is coloured by frequency.
 */
import { between, Camera, clamp, gap } from "../camera.js";
import {
  drawGround,
  drawMuscle,
  drawPatch,
  drawShadow,
  drawSphere,
  frequencyTint,
  frictionTint,
  muscleThickness,
  muscleTint,
  trace,
} from "../solids.js";
import { number } from "../text.js";
import { colour } from "../theme.js";

/**
 * @typedef {import("../camera.js").Point} Point
 * @typedef {import("../canvas.js").Size} Size
 * @typedef {import("../player.js").Replay} Replay
 * @typedef {ReturnType<typeof poseAt>} Pose
 */

const PELLET_RADIUS = 0.27;
const FOLLOW_SECONDS = 0.7;
const TRAIL_SECONDS = 8;
const BURST_SECONDS = 0.6;
/** A creature that has moved this far between two pictures was scrubbed or replaced: the camera cuts to it. */
const CUT_DISTANCE = 1.5;

/** @param {ArrayLike<number>} flat @param {number} index @returns {Point} */
const pointAt = (flat, index) => [flat[3 * index], flat[3 * index + 1], flat[3 * index + 2]];

/** @param {Point} point @returns {Point} */
const onGround = ([x, , z]) => [x, 0, z];

/** The creature and its pellet at a frame, or between two. @param {Replay} replay @param {number} frame */
function poseAt({ scene, frames }, frame) {
  const count = scene.diameters.length;
  const whole = Math.floor(frame);
  const next = Math.min(Math.ceil(frame), frames.positions.length / (3 * count) - 1);
  const nodes = Array.from({ length: count }, (_, node) =>
    between(
      pointAt(frames.positions, whole * count + node),
      pointAt(frames.positions, next * count + node),
      frame - whole,
    ),
  );
  const centre = nodes.reduce((mean, node, i) => between(mean, node, 1 / (i + 1)));
  return { frame: whole, nodes, centre, pellet: frames.pellet && pointAt(frames.pellet, whole) };
}

export default class Pellets {
  camera = new Camera();
  #zoom = 1;
  #turnedByHand = false;
  /** @type {{replay: Replay, frames: Replay["frames"], frame: number, centre: Point, size: Size} | undefined} */
  #last;

  get legend() {
    const muscles = this.#last?.replay.scene.hertz
      ? { "Slow oscillator": "extending", "Fast oscillator": "contracting" }
      : { Contracting: "contracting", Extending: "extending" };
    return [
      { label: "Slippery", colour: "slippery" },
      { label: "Grippy", colour: "grippy" },
      ...Object.entries(muscles).map(([label, colour]) => ({ label, colour, mark: "stroke" })),
      ...(this.#last && !this.#last.frames.pellet ? [] : [{ label: "Pellet", colour: "food" }]),
    ];
  }

  /** The ground under the creature's middle in the last picture. */
  get spot() {
    return onGround(this.#last?.centre ?? [0, 0, 0]);
  }

  /** @param {number} right @param {number} down */
  drag(right, down) {
    this.#turnedByHand = true;
    this.camera.orbit(right, down);
  }

  /** @param {number} factor */
  zoom(factor) {
    const before = this.#zoom;
    this.#zoom = clamp(before * factor, 0.4, 2.5);
    this.camera.distance *= before / this.#zoom;
  }

  /** The point of the ground under a pixel of the last picture, or null for the sky. @param {{x: number, y: number}} pixel */
  groundAt(pixel) {
    return this.camera.groundAt(pixel);
  }

  /** @param {Replay} replay @param {number} frame */
  status({ frames }, frame) {
    return {
      ...(frames.pellets && { Pellets: frames.pellets[frame] }),
      ...(frames.fitness && { Fitness: number(frames.fitness[frame], 0) }),
    };
  }

  /** @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay @param {number} frame */
  draw(context, size, replay, frame) {
    const pose = poseAt(replay, frame);
    // A disqualified creature has no finite position: the ground stays, without it.
    const finite = pose.centre.every(Number.isFinite);
    if (finite) this.#follow(size, replay, pose, frame);
    drawGround(context, this.camera);
    if (!finite) return;
    if (!pose.pellet) return drawCreature(context, this.camera, replay, pose, []);
    drawTrail(context, this.camera, replay, pose);
    drawBurst(context, this.camera, replay, frame);
    drawCreature(context, this.camera, replay, pose, [pelletSolid(context, this.camera, pose.pellet)]);
  }

  /** The body alone as it starts, close up. @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay */
  thumbnail(context, size, replay) {
    const pose = poseAt(replay, 0);
    const camera = Object.assign(new Camera(), { size, yaw: 0.5, focus: pose.centre });
    camera.distance = camera.distanceToShow(pose.nodes, 0.55);
    drawCreature(context, camera, replay, pose, []);
  }

  /** @param {Size} size @param {Replay} replay @param {Pose} pose @param {number} frame */
  #follow(size, replay, { nodes, centre, pellet }, frame) {
    const { camera } = this;
    const last = this.#last;
    camera.size = size;
    this.#last = { replay, frames: replay.frames, frame, centre, size };
    if (!pellet) return this.#standBy(poseAt(replay, 0));

    // A live replay is given new frames, numbered afresh, without a break in time.
    const elapsed = last?.frames === replay.frames ? (frame - last.frame) * replay.seconds_per_frame : 0;
    const cut = last?.replay !== replay || elapsed < 0 || gap(centre, last.centre) > CUT_DISTANCE;
    const ease = cut ? 1 : 1 - Math.exp(-elapsed / FOLLOW_SECONDS);
    if (cut && !this.#turnedByHand)
      camera.yaw = Math.atan2(centre[2] - pellet[2], pellet[0] - centre[0]) - 0.35;
    const [x, , z] = between(centre, pellet, 0.4 / Math.max(1, this.#zoom ** 2));
    camera.focus = between(camera.focus, [x, 0.9, z], ease);
    const distance = Math.max(9, camera.distanceToShow([...nodes, pellet], 1)) / this.#zoom;
    // Backing off is quicker than closing in, so that a new pellet is soon in view.
    const share = size !== last?.size ? 1 : distance > camera.distance ? Math.min(1, 3 * ease) : ease;
    camera.distance += (distance - camera.distance) * share;
  }

  /** A fixed camera shows how far each node slides, which one that follows would hide. @param {Pose} first */
  #standBy({ nodes, centre }) {
    this.camera.focus = centre;
    this.camera.distance = this.camera.distanceToShow(nodes, 1.3) / this.#zoom;
  }
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Replay} replay @param {Pose} pose */
function drawTrail(context, camera, replay, pose) {
  const span = TRAIL_SECONDS / replay.seconds_per_frame;
  const stride = 4;
  let head = onGround(pose.centre);
  context.lineWidth = 2;
  for (
    let frame = pose.frame - (pose.frame % stride);
    frame >= Math.max(0, pose.frame - span);
    frame -= stride
  ) {
    const tail = onGround(poseAt(replay, frame).centre);
    context.strokeStyle = colour("accent", 0.6 * (1 - (pose.frame - frame) / span));
    context.beginPath();
    trace(context, camera, head, tail);
    context.stroke();
    head = tail;
  }
}

/** A ring that spreads from where a pellet was just eaten. @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Replay} replay @param {number} frame */
function drawBurst(context, camera, { frames, seconds_per_frame }, frame) {
  const eatenAt = frames.pellets.indexOf(frames.pellets[Math.floor(frame)]);
  const age = ((frame - eatenAt) * seconds_per_frame) / BURST_SECONDS;
  if (eatenAt === 0 || age >= 1) return;
  const { x, y, scale } = camera.see(pointAt(frames.pellet, eatenAt - 1));
  context.strokeStyle = colour("food", 1 - age);
  context.lineWidth = 3;
  context.beginPath();
  context.arc(x, y, scale * (PELLET_RADIUS + Math.sqrt(age)), 0, 2 * Math.PI);
  context.stroke();
}

/** @typedef {{depth: number, draw: () => void}} Solid */

/** Light the ground under the pellet, and return the pellet itself. @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Point} pellet @returns {Solid} */
function pelletSolid(context, camera, pellet) {
  drawPatch(context, camera, pellet, 1.1, "food", 0.3);
  context.strokeStyle = colour("food", 0.55);
  context.lineWidth = 1;
  context.beginPath();
  trace(context, camera, onGround(pellet), pellet);
  context.stroke();
  const seen = camera.see(pellet);
  const radius = PELLET_RADIUS * seen.scale;
  const draw = () => {
    drawSphere(context, seen, radius, "food");
    // The halo tells it from a node without the help of colour.
    context.strokeStyle = colour("food", 0.55);
    context.lineWidth = 1.5;
    context.beginPath();
    context.arc(seen.x, seen.y, 1.5 * radius, 0, 2 * Math.PI);
    context.stroke();
  };
  return { depth: seen.depth, draw };
}

/**
 * Shadows first, then nodes, muscles and `others` from far to near.
 * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Replay} replay @param {Pose} pose @param {Solid[]} others
 */
function drawCreature(context, camera, { scene, frames }, { nodes, frame }, others) {
  const solids = [...others];
  const muscleCount = scene.rest_lengths.length;
  context.beginPath();
  for (let muscle = 0; muscle < muscleCount; muscle++) {
    const [from, to] = [scene.ends[2 * muscle], scene.ends[2 * muscle + 1]];
    trace(context, camera, onGround(nodes[from]), onGround(nodes[to]));
    // A muscle runs from skin to skin, so that it never covers the face of its own node.
    const length = gap(nodes[from], nodes[to]);
    if (2 * length <= scene.diameters[from] + scene.diameters[to]) continue;
    const a = camera.see(between(nodes[from], nodes[to], (0.45 * scene.diameters[from]) / length));
    const b = camera.see(between(nodes[to], nodes[from], (0.45 * scene.diameters[to]) / length));
    if (!a.scale || !b.scale) continue;
    const contraction = 1 - frames.targets[frame * muscleCount + muscle] / scene.rest_lengths[muscle];
    const thickness = muscleThickness(scene.stiffnesses[muscle], contraction);
    const belly = (thickness * (a.scale + b.scale)) / 2;
    const tint = scene.hertz ? frequencyTint(scene.hertz[muscle]) : muscleTint(contraction);
    solids.push({ depth: (a.depth + b.depth) / 2, draw: () => drawMuscle(context, a, b, belly, tint) });
  }
  context.strokeStyle = colour("shadow", 0.11);
  context.lineWidth = (0.06 * camera.focalPixels) / camera.distance;
  context.lineCap = "round";
  context.stroke();

  nodes.forEach((node, i) => {
    const radius = scene.diameters[i] / 2;
    const seen = camera.see(node);
    drawShadow(context, camera, node, radius);
    solids.push({
      depth: seen.depth,
      draw: () => drawSphere(context, seen, radius * seen.scale, frictionTint(scene.frictions[i])),
    });
  });
  for (const solid of solids.sort((a, b) => b.depth - a.depth)) solid.draw();
}
