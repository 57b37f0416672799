/** Things drawn through a camera: the ground, shadows, spheres and muscles. */
import { clamp } from "./camera.js";
import { colour, mix } from "./theme.js";

/**
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./camera.js").Point} Point
 * @typedef {import("./theme.js").Rgb} Rgb
 * @typedef {{x: number, y: number}} Pixel
 */

/** @type {Rgb} */
const LIGHT = [255, 255, 255];
/** @type {Rgb} */
const SHADE = [16, 20, 48];
const TURN = 2 * Math.PI;

/** Add a segment to the current path. @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Point} a @param {Point} b */
export function trace(context, camera, a, b) {
  const [start, end] = camera.seeSegment(a, b);
  if (!start) return;
  context.moveTo(start.x, start.y);
  context.lineTo(end.x, end.y);
}

/** A grid of unit squares that fades into the sky. @param {CanvasRenderingContext2D} context @param {Camera} camera */
export function drawGround(context, camera) {
  const { width, height } = camera.size;
  context.fillStyle = colour("ground");
  context.fillRect(0, 0, width, height);

  const reach = Math.min(60, Math.ceil(camera.distance * 2.2));
  const [x, , z] = camera.focus.map(Math.round);
  context.strokeStyle = colour("ink", 0.085);
  context.lineWidth = 1;
  context.beginPath();
  for (let offset = -reach; offset <= reach; offset++) {
    trace(context, camera, [x + offset, 0, z - reach], [x + offset, 0, z + reach]);
    trace(context, camera, [x - reach, 0, z + offset], [x + reach, 0, z + offset]);
  }
  context.stroke();

  // Ground that is equally deep lies along one row of pixels, so a vertical gradient is true fog.
  /** @param {number} beyond */
  const row = (beyond) =>
    camera.see([
      camera.focus[0] - beyond * Math.sin(camera.yaw),
      0,
      camera.focus[2] - beyond * Math.cos(camera.yaw),
    ]).y;
  const fog = context.createLinearGradient(0, row(0.8 * reach), 0, row(0));
  fog.addColorStop(0, colour("sky"));
  fog.addColorStop(1, colour("sky", 0));
  context.fillStyle = fog;
  context.fillRect(0, 0, width, height);
}

/**
 * A soft patch of colour on the ground under a point.
 * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Point} point @param {number} radius
 * @param {string} name @param {number} alpha
 */
export function drawPatch(context, camera, point, radius, name, alpha) {
  const { x, y, depth, scale } = camera.see([point[0], 0, point[2]]);
  if (!scale) return;
  const eyeHeight = camera.focus[1] + camera.distance * Math.sin(camera.pitch);
  context.save();
  context.translate(x, y);
  context.scale(radius * scale, radius * scale * clamp(eyeHeight / depth, 0.05, 1));
  const fade = context.createRadialGradient(0, 0, 0.25, 0, 0, 1);
  fade.addColorStop(0, colour(name, alpha));
  fade.addColorStop(1, colour(name, 0));
  context.fillStyle = fade;
  context.fillRect(-1, -1, 2, 2);
  context.restore();
}

/**
 * A sphere's shadow, wider and fainter the higher it is.
 * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Point} centre @param {number} radius
 */
export function drawShadow(context, camera, centre, radius) {
  const lift = Math.max(0, centre[1] - radius);
  drawPatch(context, camera, centre, radius * 1.6 + 0.12 * lift, "shadow", 0.5 / (1 + 1.8 * lift));
}

/** A ball lit from the upper left, in pixels. @param {CanvasRenderingContext2D} context @param {Pixel} centre @param {number} radius @param {string | Rgb} tint */
export function drawSphere(context, { x, y }, radius, tint) {
  if (!(radius > 0)) return;
  const shading = context.createRadialGradient(
    x - 0.35 * radius,
    y - 0.42 * radius,
    0.05 * radius,
    x - 0.1 * radius,
    y - 0.12 * radius,
    1.18 * radius,
  );
  shading.addColorStop(0, colour(mix(tint, LIGHT, 0.75)));
  shading.addColorStop(0.42, colour(tint));
  shading.addColorStop(1, colour(mix(tint, SHADE, 0.45)));
  context.fillStyle = shading;
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
}

/**
 * A spindle between two pixels, `belly` pixels wide in the middle.
 * @param {CanvasRenderingContext2D} context @param {Pixel} a @param {Pixel} b @param {number} belly @param {string | Rgb} tint
 */
export function drawMuscle(context, a, b, belly, tint) {
  const [left, right] = a.x < b.x ? [a, b] : [b, a];
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const tendon = Math.max(0.5, 0.17 * belly);
  context.save();
  context.translate(left.x, left.y);
  context.rotate(Math.atan2(right.y - left.y, right.x - left.x));
  const shading = context.createLinearGradient(0, -belly / 2, 0, belly / 2);
  shading.addColorStop(0, colour(mix(tint, LIGHT, 0.4)));
  shading.addColorStop(0.45, colour(tint));
  shading.addColorStop(1, colour(mix(tint, SHADE, 0.3)));
  context.fillStyle = shading;
  context.beginPath();
  context.moveTo(0, -tendon);
  context.quadraticCurveTo(length / 2, tendon - belly, length, -tendon);
  context.lineTo(length, tendon);
  context.quadraticCurveTo(length / 2, belly - tendon, 0, tendon);
  context.fill();
  context.restore();
}

/** Cyan for a slippery node, orange for a grippy one. @param {number} friction From 0.1 to 1. */
export function frictionTint(friction) {
  const share = (friction - 0.1) / 0.9;
  // Straight from cyan to orange runs through mud, so the way leads through cream.
  /** @type {Rgb} */
  const cream = [226, 218, 184];
  return share < 0.5 ? mix("slippery", cream, (2 * share) ** 2) : mix("grippy", cream, (2 - 2 * share) ** 2);
}

/** @param {number} contraction The share of its rest length by which a muscle tries to shorten; below 0, to lengthen. */
export const muscleTint = (contraction) =>
  mix("muscle", contraction > 0 ? "contracting" : "extending", Math.abs(contraction) / 0.4);

/** Blue for a slow oscillator, red for one at 3 Hz. @param {number} hertz */
export const frequencyTint = (hertz) => mix("extending", "contracting", hertz / 3);

/** In units: a stiff muscle is thick, and one that contracts bulges. @param {number} stiffness @param {number} contraction */
export const muscleThickness = (stiffness, contraction) =>
  (0.04 + 0.0005 * stiffness) * (1 + clamp(contraction, -0.3, 0.5));
