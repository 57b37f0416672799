/** Paints a drawn animal on its course from the side: alone, or among the ghosts of other replays. */
import { clamp } from "../camera.js";
import { drawMuscle, drawSphere, muscleTint } from "../solids.js";
import { number } from "../text.js";
import { colour, font, mix, speciesColour } from "../theme.js";

/**
 * @typedef {import("../canvas.js").Size} Size
 * @typedef {import("../player.js").Replay} Replay
 * @typedef {Replay["scene"]} Scene
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, zero: number, scale: number}} View The pixels of x = 0 and of y = 0, and pixels a metre.
 * @typedef {{nodes: Point[], contractions?: ArrayLike<number>, contacts?: ArrayLike<number>}} Pose
 * @typedef {{replay: Replay, tint?: string, alpha?: number, label?: string}} Ghost
 */

const TURN = 2 * Math.PI;
/** The camera goes by the creature's mean place over this many frames either way, so it does not bob. */
const STEADYING = 18;
const HEIGHT_TASKS = ["jump", "climb"];

/** @param {ArrayLike<number>} flat @returns {[number, number][]} */
const pairs = (flat) => Array.from({ length: flat.length / 2 }, (_, n) => [flat[2 * n], flat[2 * n + 1]]);

/** @param {Point[]} points @returns {Point} */
const middle = (points) => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});

/** A creature at a frame, between two, or as it was left. @param {Replay} replay @param {number} frame @returns {Pose} */
export function poseAt({ scene, frames }, frame) {
  const at = clamp(frame, 0, frames.distance.length - 1);
  /** @param {Float32Array} flat @param {number} width */
  const row = (flat, width) =>
    flat
      .slice(Math.floor(at) * width, (Math.floor(at) + 1) * width)
      .map((value, n) => value + (at % 1) * (flat[Math.ceil(at) * width + n] - value));
  return {
    nodes: pairs(row(frames.positions, scene.drawn.length)).map(([x, y]) => ({ x, y })),
    contractions: row(frames.contractions, scene.muscles.length / 2),
    contacts: row(frames.contacts, scene.drawn.length / 2),
  };
}

/** @param {View} view @param {Point} point @returns {Point} */
export const pixel = ({ left, zero, scale }, { x, y }) => ({ x: left + x * scale, y: zero - y * scale });

/** @param {Scene} scene @param {number} x */
function groundAt({ ground }, x) {
  let next = 2;
  while (next < ground.length - 2 && ground[next] <= x) next += 2;
  const [x0, y0, x1, y1] = ground.subarray(next - 2, next + 2);
  return y1 + ((y0 - y1) * (x1 - x)) / (x1 - x0);
}

/**
 * A view that follows a creature, with at least so many of its lengths across and up, and room for its best leap.
 * @param {Size} size @param {Replay} replay @param {number} frame @returns {View}
 */
export function viewOf({ width, height }, replay, frame, { share = 0.45, across = 3.6, up = 1.8 } = {}) {
  const { scene, frames } = replay;
  const around = Array.from({ length: STEADYING + 1 }, (_, n) => poseAt(replay, frame + 2 * n - STEADYING));
  const centres = around.map(({ nodes }) => middle(nodes));
  const centre = middle(centres);
  const leap = scene.task === "climb" ? 0 : frames.height.at(-1);
  const scale = Math.min(
    width / (across * scene.length),
    (0.78 * height) / (0.78 * up * scene.length + leap),
  );
  const left = share * width - centre.x * scale;
  if (scene.task === "swim") return { left, zero: height / 2 + centre.y * scale, scale };
  const floor = middle(centres.map(({ x }) => ({ x, y: groundAt(scene, x) }))).y;
  // Over a cliff, the ground is too far down to be shown with the creature.
  return { left, zero: Math.max(0.78 * height + floor * scale, 0.25 * height + centre.y * scale), scale };
}

/** @param {CanvasRenderingContext2D} context @param {Point[]} points */
function path(context, points) {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
}

/** @param {CanvasRenderingContext2D} context @param {Point} centre @param {number} radius */
function disc(context, { x, y }, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
}

/** Round distances from the start that are in the picture. @param {Size} size @param {View} view @param {Scene} scene */
function marks({ width }, { left, scale }, { start }) {
  const step = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50].find((one) => one * scale >= 64) ?? 100;
  const first = Math.floor((-left / scale - start) / step);
  return Array.from({ length: Math.ceil(width / (step * scale)) + 2 }, (_, n) => ({
    x: start + (first + n) * step,
    text: first + n ? `${number((first + n) * step)} m` : "Start",
  }));
}

/** Far hills, which pass more slowly than the ground. @param {CanvasRenderingContext2D} context @param {Size} size @param {View} view */
function drawSky(context, { width, height }, { left }) {
  const sky = context.createLinearGradient(0, 0, 0, height);
  sky.addColorStop(0, colour(mix("sky", "slippery", 0.16)));
  sky.addColorStop(0.75, colour("sky"));
  context.fillStyle = sky;
  context.fillRect(0, 0, width, height);
  for (const [pace, level, alpha] of [
    [0.12, 0.56, 0.06],
    [0.3, 0.67, 0.08],
  ]) {
    const ridge = Array.from({ length: 49 }, (_, n) => {
      const along = ((n * width) / 48 - pace * left) / height + 9 * level;
      return {
        x: (n * width) / 48,
        y: height * (level + 0.05 * Math.sin(3.1 * along) + 0.02 * Math.sin(7.3 * along)),
      };
    });
    path(context, [{ x: 0, y: height }, ...ridge, { x: width, y: height }]);
    context.fillStyle = colour("accent", alpha);
    context.fill();
  }
}

/** Specks that stay put in the water show how a swimmer moves. @param {CanvasRenderingContext2D} context @param {Size} size @param {View} view @param {Scene} scene */
function drawWater(context, { width, height }, view, { length }) {
  const water = context.createLinearGradient(0, 0, 0, height);
  water.addColorStop(0, colour(mix("sky", "slippery", 0.2)));
  water.addColorStop(1, colour(mix("sky", "positive", 0.34)));
  context.fillStyle = water;
  context.fillRect(0, 0, width, height);
  const cell = Math.max(24, 0.45 * length * view.scale);
  context.fillStyle = colour("positive", 0.22);
  for (let column = Math.floor(-view.left / cell); view.left + column * cell < width; column++) {
    for (let row = Math.floor(-view.zero / cell); view.zero + row * cell < height; row++) {
      const [a, b, c] = [1, 2, 3].map(
        (n) => Math.abs(Math.sin(12.99 * column + 78.23 * row + n) * 43758.5) % 1,
      );
      disc(context, { x: view.left + (column + a) * cell, y: view.zero + (row + b) * cell }, 0.8 + 2 * c);
    }
  }
}

/**
 * The sky and the ground, or the water. Of a scene it reads `task`, `ground`, `start` and `length`.
 * @param {CanvasRenderingContext2D} context @param {Size} size @param {View} view @param {Scene} scene
 */
export function drawScenery(context, size, view, scene, { marked = true } = {}) {
  const isWater = scene.task === "swim";
  if (isWater) drawWater(context, size, view, scene);
  else {
    drawSky(context, size, view);
    const [from, to] = [-4, size.width + 4].map((x) => (x - view.left) / view.scale);
    const within = pairs(scene.ground).filter(([x]) => from < x && x <= to);
    const line = [[from, groundAt(scene, from)], ...within, [to, groundAt(scene, to)]].map(([x, y]) =>
      pixel(view, { x, y }),
    );
    path(context, [{ x: -4, y: size.height + 4 }, ...line, { x: size.width + 4, y: size.height + 4 }]);
    Object.assign(context, { fillStyle: colour("ground"), lineWidth: 7, lineJoin: "round" });
    context.fill();
    context.save();
    context.clip();
    path(context, line);
    context.strokeStyle = colour(mix("ground", "food", 0.5));
    context.stroke();
    context.restore();
  }
  if (!marked) return;
  Object.assign(context, {
    strokeStyle: colour("edge", isWater ? 0.3 : 1),
    lineWidth: 1,
    fillStyle: colour("muted"),
  });
  Object.assign(context, { font: font(12), textAlign: "center", textBaseline: "top" });
  for (const mark of marks(size, view, scene)) {
    const { x, y } = pixel(view, { x: mark.x, y: isWater ? 0 : groundAt(scene, mark.x) });
    const end = isWater ? size.height - 24 : y + 12;
    path(context, [
      { x, y: isWater ? 0 : y + 4 },
      { x, y: end },
    ]);
    context.stroke();
    // Cut by the edge, “−12 m” would read as “2 m”.
    if (x > context.measureText(mark.text).width / 2) context.fillText(mark.text, x, end + 4);
  }
}

/** Each three nodes that bones hold rigid. @param {[number, number][]} bones */
function plates(bones) {
  const joined = new Set(bones.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const nodes = [...new Set(bones.flat())];
  return bones.flatMap(([a, b]) =>
    nodes
      .filter((c) => c > Math.max(a, b) && joined.has(`${a} ${c}`) && joined.has(`${b} ${c}`))
      .map((c) => [a, b, c]),
  );
}

/** The node that is drawn furthest ahead and up, which gets the eye. @param {Scene} scene */
function headOf({ drawn }) {
  const leads = pairs(drawn).map(([x, y]) => x + 0.8 * y);
  return leads.indexOf(Math.max(...leads));
}

/**
 * Of a scene it reads `drawn`, `bones`, `muscles`, `length` and `radius`. Below an `alpha` of 1 it is a ghost, all of one tint.
 * @param {CanvasRenderingContext2D} context @param {View} view @param {Scene} scene @param {Pose} pose
 */
export function drawCreature(context, view, scene, pose, { tint = "accent", alpha = 1 } = {}) {
  const nodes = pose.nodes.map((node) => pixel(view, node));
  const [bones, radius, isGhost] = [pairs(scene.bones), scene.radius * view.scale, alpha < 1];
  context.save();
  Object.assign(context, {
    globalAlpha: alpha,
    lineCap: "round",
    lineJoin: "round",
    fillStyle: colour(tint, 0.3),
  });
  for (const plate of plates(bones)) {
    path(
      context,
      plate.map((node) => nodes[node]),
    );
    context.fill();
  }
  for (const [muscle, [a, b]] of pairs(scene.muscles).entries()) {
    const contraction = pose.contractions?.[muscle] ?? 0;
    const belly = radius * (isGhost ? 1 : 1.9 + 0.8 * contraction);
    drawMuscle(context, nodes[a], nodes[b], belly, isGhost ? tint : muscleTint(0.45 * contraction));
  }
  context.beginPath();
  for (const [a, b] of bones) {
    context.moveTo(nodes[a].x, nodes[a].y);
    context.lineTo(nodes[b].x, nodes[b].y);
  }
  Object.assign(context, { strokeStyle: colour(tint), fillStyle: colour(tint), lineWidth: 1.2 * radius });
  context.stroke();
  if (isGhost) for (const node of nodes) disc(context, node, radius);
  else {
    Object.assign(context, {
      strokeStyle: colour(mix(tint, [255, 255, 255], 0.72)),
      lineWidth: 0.65 * radius,
    });
    context.stroke();
    for (const [n, node] of nodes.entries())
      drawSphere(context, node, radius, mix(tint, "grippy", pose.contacts?.[n] ?? 0));
  }
  const eye = nodes[headOf(scene)];
  context.fillStyle = colour(tint);
  disc(context, eye, 1.35 * radius);
  context.fillStyle = "white";
  disc(context, eye, 1.05 * radius);
  context.fillStyle = "#141820";
  disc(context, { x: eye.x + 0.35 * radius, y: eye.y }, 0.55 * radius);
  context.restore();
}

/** A line at the best height so far. @param {CanvasRenderingContext2D} context @param {Size} size @param {View} view @param {number} level @param {number} metres */
function drawRecord(context, { width }, view, level, metres) {
  const { y } = pixel(view, { x: 0, y: level + metres });
  Object.assign(context, { strokeStyle: colour("best", 0.7), fillStyle: colour("best"), lineWidth: 1 });
  Object.assign(context, { font: font(12, 600), textAlign: "right", textBaseline: "bottom" });
  context.setLineDash([5, 5]);
  path(context, [
    { x: 0, y },
    { x: width, y },
  ]);
  context.stroke();
  context.setLineDash([]);
  context.fillText(`${number(metres, 2)} m`, width - 8, y - 3);
}

/** A name over a creature, which stays at the edge when that is out of the picture. @param {CanvasRenderingContext2D} context @param {Size} size @param {View} view @param {Pose} pose @param {string} label @param {string} tint */
function drawLabel(context, { width, height }, view, { nodes }, label, tint) {
  const { x, y } = pixel(view, { x: middle(nodes).x, y: Math.max(...nodes.map((node) => node.y)) });
  const text = x < 0 ? `← ${label}` : x > width ? `${label} →` : label;
  Object.assign(context, {
    font: font(12, 600),
    textAlign: "center",
    textBaseline: "bottom",
    fillStyle: colour(tint),
  });
  const half = context.measureText(text).width / 2 + 6;
  context.fillText(text, clamp(x, half, width - half), clamp(y - 12, 18, height - 6));
}

/** @param {Replay} replay @param {"distance" | "height"} measure @param {number} frame @returns {number} */
const soFar = ({ frames }, measure, frame) =>
  frames[measure][Math.min(Math.floor(frame), frames[measure].length - 1)];

export default class Course {
  aspect = 16 / 9;
  legend = [
    { label: "Bone", colour: "accent", mark: "stroke" },
    { label: "Contracting", colour: "contracting", mark: "stroke" },
    { label: "Extending", colour: "extending", mark: "stroke" },
    { label: "On the ground", colour: "grippy" },
  ];
  /** @type {View | undefined} That of the last picture. */
  view;

  /** @param {Replay} replay @param {number} frame */
  status(replay, frame) {
    return HEIGHT_TASKS.includes(replay.scene.task)
      ? { Height: `${number(soFar(replay, "height", frame), 2)} m` }
      : { Distance: `${number(soFar(replay, "distance", frame), 1)} m` };
  }

  /** @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay @param {number} frame */
  draw(context, size, replay, frame) {
    const { scene } = replay;
    /** @type {Ghost[]} */
    const ghosts = scene.ghosts ?? [];
    const view = viewOf(size, replay, frame, ghosts.length ? { share: 0.6, across: 5 } : {});
    const pose = poseAt(replay, frame);
    this.view = view;
    drawScenery(context, size, view, scene);
    const leap = scene.task === "jump" ? soFar(replay, "height", frame) : 0;
    if (leap >= 0.005) drawRecord(context, size, view, groundAt(scene, middle(pose.nodes).x), leap);
    for (const [n, { replay: other, tint = speciesColour(n), alpha = 0.4, label }] of ghosts.entries()) {
      const ghost = poseAt(other, frame);
      drawCreature(context, view, other.scene, ghost, { tint, alpha });
      if (label) drawLabel(context, size, view, ghost, label, tint);
    }
    drawCreature(context, view, scene, pose);
    if (scene.label) drawLabel(context, size, view, pose, scene.label, "accent");
  }

  /** How it ended. @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay */
  thumbnail(context, size, replay) {
    const { scene, frames } = replay;
    const pose = poseAt(replay, frames.distance.length - 1);
    const [xs, ys] = [pose.nodes.map(({ x }) => x), pose.nodes.map(({ y }) => y)];
    const scale = Math.min(size.width / 1.4, size.height / 1.15) / scene.length;
    const view = {
      left: (size.width - (Math.min(...xs) + Math.max(...xs)) * scale) / 2,
      zero: (1.05 * size.height + (Math.min(...ys) + Math.max(...ys)) * scale) / 2,
      scale,
    };
    drawScenery(context, size, view, scene, { marked: false });
    drawCreature(context, view, scene, pose);
  }
}
