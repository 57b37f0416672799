/** Paints the walker from the side: alone, or a whole field of them with the leader in front. */
import { clamp } from "../camera.js";
import { drawMuscle, drawSphere, muscleTint } from "../solids.js";
import { number } from "../text.js";
import { colour, font, mix } from "../theme.js";

/**
 * @typedef {import("../canvas.js").Size} Size
 * @typedef {import("../player.js").Replay} Replay
 * @typedef {Replay["frames"]} Frames
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, ground: number, scale: number}} View The pixels of x = 0 and of y = 0, and pixels a metre.
 * @typedef {ReturnType<typeof poseAt>} Pose
 */

const BALLS = 5;
const MUSCLES = 4;
/** The colours of the left leg, which is the nearer, and of the right. */
export const LEGS = ["parent-a", "grippy"];

/** A walker at a frame, between two, or as it was left. @param {Frames} frames @param {number} frame */
export function poseAt({ positions, targets, contacts, distance, upright }, frame) {
  const last = distance.length - 1;
  const [whole, next] = [Math.min(last, Math.floor(frame)), Math.min(last, Math.ceil(frame))];
  /** @param {ArrayLike<number>} flat @param {number} width @param {number} index */
  const blend = (flat, width, index) =>
    flat[whole * width + index] + (frame % 1) * (flat[next * width + index] - flat[whole * width + index]);
  const balls = Array.from({ length: BALLS }, (_, ball) => ({
    x: blend(positions, 2 * BALLS, 2 * ball),
    y: blend(positions, 2 * BALLS, 2 * ball + 1),
  }));
  return {
    balls,
    middle: balls.reduce((sum, { x }) => sum + x, 0) / BALLS,
    targets: targets.subarray(whole * MUSCLES, (whole + 1) * MUSCLES),
    contacts: contacts.subarray(2 * whole, 2 * whole + 2),
    distance: distance[whole],
    upright: Boolean(upright[whole]),
  };
}

/** @param {View} view @param {Point} point @returns {Point} */
export const pixel = ({ left, ground, scale }, { x, y }) => ({ x: left + x * scale, y: ground - y * scale });

/** A view with `x` at a share of the width, and at least these metres across and up. @param {Size} size @param {number} x @returns {View} */
export function viewOf({ width, height }, x, { share = 0.5, across = 2.4, up = 1.5 } = {}) {
  const ground = height - clamp(0.16 * height, 6, 44);
  const scale = Math.min(width / across, ground / up);
  return { left: share * width - x * scale, ground, scale };
}

/** @param {CanvasRenderingContext2D} context @param {Point} a @param {Point} b */
function line(context, a, b) {
  context.beginPath();
  context.moveTo(a.x, a.y);
  context.lineTo(b.x, b.y);
  context.stroke();
}

/** The ground, marked in metres. @param {CanvasRenderingContext2D} context @param {Size} size @param {View} view */
function drawTrack(context, { width, height }, { left, ground, scale }) {
  context.fillStyle = colour("ground");
  context.fillRect(0, ground, width, height - ground);
  Object.assign(context, { strokeStyle: colour("edge"), lineWidth: 1, fillStyle: colour("muted") });
  Object.assign(context, { font: font(12), textAlign: "center", textBaseline: "top" });
  line(context, { x: 0, y: ground }, { x: width, y: ground });
  for (let quarter = Math.floor((-4 * left) / scale); left + (quarter * scale) / 4 < width + 20; quarter++) {
    const [x, isMetre] = [left + (quarter * scale) / 4, quarter % 4 === 0];
    line(context, { x, y: ground }, { x, y: ground + (isMetre ? 8 : 4) });
    if (isMetre) context.fillText(quarter ? `${number(quarter / 4)} m` : "Start", x, ground + 11);
  }
}

/** A walker as a stick figure. @param {CanvasRenderingContext2D} context @param {View} view @param {Replay["scene"]} scene @param {Pose} pose @param {number} alpha */
function drawGhost(context, view, { radii }, pose, alpha) {
  const [body, ...joints] = pose.balls.map((ball) => pixel(view, ball));
  const tint = colour("muscle", alpha);
  Object.assign(context, { strokeStyle: tint, fillStyle: tint, lineCap: "round", lineJoin: "round" });
  context.lineWidth = 0.025 * view.scale;
  context.beginPath();
  for (const { x, y } of [joints[1], joints[0], body, joints[2], joints[3]]) context.lineTo(x, y);
  context.stroke();
  context.beginPath();
  context.arc(body.x, body.y, 0.8 * radii[0] * view.scale, 0, 2 * Math.PI);
  context.fill();
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Replay["scene"]} scene @param {Pose} pose */
export function drawWalker(context, view, { radii, ends, muscle_length }, pose) {
  const { scale, ground } = view;
  const balls = pose.balls.map((ball) => pixel(view, ball));
  /** @param {number} spring @returns {[Point, Point]} */
  const endsOf = (spring) => [balls[ends[2 * spring]], balls[ends[2 * spring + 1]]];

  Object.assign(context, { strokeStyle: colour("edge", 0.8), lineWidth: Math.max(0.5, 0.008 * scale) });
  context.setLineDash([0.025 * scale, 0.025 * scale]);
  for (let spring = MUSCLES; spring < ends.length / 2; spring++) line(context, ...endsOf(spring));
  context.setLineDash([]);

  for (const leg of [1, 0]) {
    const [knee, foot] = [1 + 2 * leg, 2 + 2 * leg];
    if (pose.contacts[leg]) {
      context.fillStyle = colour(LEGS[leg], 0.55);
      context.fillRect(balls[foot].x - 0.1 * scale, ground, 0.2 * scale, 0.025 * scale);
    }
    for (const muscle of [2 * leg, 2 * leg + 1]) {
      const contraction = 1 - pose.targets[muscle] / muscle_length;
      drawMuscle(context, ...endsOf(muscle), 0.1 * (1 + contraction) * scale, muscleTint(1.5 * contraction));
    }
    for (const ball of [knee, foot]) drawSphere(context, balls[ball], radii[ball] * scale, LEGS[leg]);
  }

  const [body, radius] = [balls[0], radii[0] * scale];
  drawSphere(context, body, radius, pose.upright ? "accent" : mix("accent", "muscle", 0.85));
  // The eye shows which way is forward.
  const eye = { x: body.x + 0.48 * radius, y: body.y - 0.15 * radius };
  drawSphere(context, eye, 0.27 * radius, [255, 255, 255]);
  drawSphere(context, { x: eye.x + 0.08 * radius, y: eye.y }, 0.13 * radius, [20, 24, 32]);
}

/** Everyone's place, for those out of the picture. @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay @param {Pose[]} poses The leader last. */
function drawStandings(context, { width }, { scene }, poses) {
  const [left, right, y] = [16, width - 16, 68];
  const farthest = Math.max(5, ...scene.field.map((/** @type {Frames} */ one) => one.distance.at(-1)));
  Object.assign(context, { strokeStyle: colour("edge", 0.4), lineWidth: 1 });
  line(context, { x: left, y }, { x: right, y });
  for (const pose of poses) {
    const x = left + (right - left) * clamp((pose.distance + 2) / (farthest + 2), 0, 1);
    const leads = pose === poses.at(-1);
    Object.assign(context, { strokeStyle: colour("edge"), fillStyle: colour(leads ? "accent" : "muscle") });
    context.beginPath();
    context.arc(x, y, leads ? 5 : 3.5, 0, 2 * Math.PI);
    if (pose.upright) context.fill();
    else context.stroke();
  }
}

/** From last to first: those on their feet lead the fallen. @param {Replay} replay @param {number} frame @returns {Pose[]} */
function standings({ scene, frames }, frame) {
  /** @type {Frames[]} */
  const field = scene.field ?? [frames];
  return field
    .map((one) => poseAt(one, frame))
    .sort((a, b) => Number(a.upright) - Number(b.upright) || a.middle - b.middle);
}

export default class Walker {
  aspect = 16 / 9;
  legend = [
    { label: "Left leg", colour: LEGS[0] },
    { label: "Right leg", colour: LEGS[1] },
    { label: "Contracting", colour: "contracting", mark: "stroke" },
    { label: "Extending", colour: "extending", mark: "stroke" },
    { label: "Passive spring", colour: "edge", mark: "stroke dashed" },
  ];
  /** @type {View | undefined} That of the last picture. */
  view;

  /** @param {Replay} replay @param {number} frame */
  status(replay, frame) {
    const poses = standings(replay, frame);
    const { distance, upright } = poses[poses.length - 1];
    const metres = `${number(distance, 1)} m`;
    if (!replay.scene.field) return { [upright ? "Distance" : "Fell at"]: metres };
    return { Leader: metres, Standing: `${poses.filter((pose) => pose.upright).length} of ${poses.length}` };
  }

  /** @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay @param {number} frame */
  draw(context, size, replay, frame) {
    const poses = standings(replay, frame);
    const leader = poses[poses.length - 1];
    const framing = replay.scene.field ? { share: 0.7, across: 4.5, up: 2.2 } : { across: 2.8, up: 1.7 };
    const view = viewOf(size, leader.middle, framing);
    this.view = view;
    drawTrack(context, size, view);
    for (const pose of poses.slice(0, -1))
      drawGhost(context, view, replay.scene, pose, pose.upright ? 0.35 : 0.15);
    drawWalker(context, view, replay.scene, leader);
    if (replay.scene.field) drawStandings(context, size, replay, poses);
  }

  /** How it ended: in mid-stride, or on the ground. @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay */
  thumbnail(context, size, { scene, frames }) {
    const pose = poseAt(frames, frames.distance.length - 1);
    const view = viewOf(size, pose.middle, { across: 1.7, up: 1.4 });
    context.fillStyle = colour("ground");
    context.fillRect(0, view.ground, size.width, size.height);
    drawWalker(context, view, scene, pose);
  }
}
