/** A perspective camera that orbits a point. The world's y axis is up, and the ground is y = 0. */

/**
 * @typedef {[number, number, number]} Point
 * @typedef {{x: number, y: number, depth: number, scale: number}} Seen `scale` is pixels a unit at that depth.
 */

const NEAR = 0.5;
const RADIANS_A_PIXEL = 0.008;
const [LOWEST_PITCH, HIGHEST_PITCH] = [0.08, 1.45];

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {Point} from @param {Point} to @param {number} share */
export const between = (from, to, share) =>
  /** @type {Point} */ (from.map((value, i) => value + (to[i] - value) * share));

/** @param {Point} a @param {Point} b */
export const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

export class Camera {
  /** @type {Point} */
  focus = [0, 0, 0];
  distance = 12;
  yaw = 0;
  /** Radians above the ground. */
  pitch = 0.36;
  size = { width: 1, height: 1 };

  get focalPixels() {
    return 1.35 * this.size.height;
  }

  /** @param {number} right @param {number} down In pixels. */
  orbit(right, down) {
    this.yaw -= right * RADIANS_A_PIXEL;
    this.pitch = clamp(this.pitch + down * RADIANS_A_PIXEL, LOWEST_PITCH, HIGHEST_PITCH);
  }

  /** A point from the focus, along the camera's axes: right, up, and toward the camera. @param {Point} point */
  #local([x, y, z]) {
    const [east, up, south] = [x - this.focus[0], y - this.focus[1], z - this.focus[2]];
    const right = east * Math.cos(this.yaw) - south * Math.sin(this.yaw);
    const near = east * Math.sin(this.yaw) + south * Math.cos(this.yaw);
    const [sin, cos] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    return [right, up * cos - near * sin, up * sin + near * cos];
  }

  /** @param {Point} point @returns {Seen} With a scale of 0 for a point behind the camera. */
  see(point) {
    const [right, up, toward] = this.#local(point);
    const depth = this.distance - toward;
    const scale = depth >= NEAR / 2 ? this.focalPixels / depth : 0;
    return { x: this.size.width / 2 + right * scale, y: this.size.height / 2 - up * scale, depth, scale };
  }

  /** The part of a segment that is in front of the camera. @param {Point} a @param {Point} b @returns {Seen[]} */
  seeSegment(a, b) {
    const [start, end] = [this.see(a), this.see(b)];
    if (start.depth < NEAR && end.depth < NEAR) return [];
    const cut = () => this.see(between(a, b, (NEAR - start.depth) / (end.depth - start.depth)));
    return [start.depth < NEAR ? cut() : start, end.depth < NEAR ? cut() : end];
  }

  /** The least distance that shows all the points, each with `margin` units round it. @param {Point[]} points @param {number} margin */
  distanceToShow(points, margin) {
    const { width, height } = this.size;
    const needs = points.map((point) => {
      const [right, up, toward] = this.#local(point);
      const share = Math.max((Math.abs(right) + margin) / width, (Math.abs(up) + margin) / height);
      return toward + 2 * share * this.focalPixels;
    });
    return Math.max(...needs);
  }

  /** The point of the ground under a pixel, or null for the sky. @param {{x: number, y: number}} pixel @returns {Point | null} */
  groundAt({ x, y }) {
    const right = (x - this.size.width / 2) / this.focalPixels;
    const up = (this.size.height / 2 - y) / this.focalPixels;
    const [sin, cos] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    const fall = sin - up * cos;
    if (fall <= 0) return null;
    const depth = (this.focus[1] + this.distance * sin) / fall;
    const [across, near] = [right * depth, this.distance * cos - depth * (cos + up * sin)];
    return [
      this.focus[0] + across * Math.cos(this.yaw) + near * Math.sin(this.yaw),
      0,
      this.focus[2] - across * Math.sin(this.yaw) + near * Math.cos(this.yaw),
    ];
  }
}
