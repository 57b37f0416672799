/** Paints a volleyball match from the side, with y upward and the fence in the middle. */
import { colour, font } from "../theme.js";

/** @typedef {import("../player.js").Replay} Replay */
/** @typedef {import("../canvas.js").Size} Size */
/** @typedef {CanvasRenderingContext2D} Context */

export const SIDE_COLOURS = { left: "species-1", right: "species-0" };
const TRAIL_FRAMES = 10;
/** The strip under the court, in the world's units. */
const APRON = 1.2;
/** A serve's arrow shows this many seconds of its flight. */
const ARROW_SECONDS = 0.15;

/** One frame of an array, blended toward the next. @param {any} array @param {number} frame */
function row(array, frame) {
  const [width, first] = [array.shape[1], Math.floor(frame)];
  const next = Math.min(first + 1, array.shape[0] - 1);
  return Array.from({ length: width }, (_, i) => {
    const [from, to] = [array[first * width + i], array[next * width + i]];
    return from + (to - from) * (frame - first);
  });
}

/** @param {Context} context @param {number} x @param {number} y @param {number} radius @param {string} fill */
function disc(context, x, y, radius, fill, turn = 1) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI * turn);
  context.fillStyle = fill;
  context.fill();
}

/** @param {Context} context @param {Replay["scene"]} scene */
function drawCourt(context, { wall, ground, fence_top, fence_radius }) {
  context.fillStyle = colour("ground");
  context.fillRect(-2 * wall, ground, 4 * wall, -wall);
  context.fillStyle = colour("edge");
  context.fillRect(-fence_radius, ground, 2 * fence_radius, fence_top - ground);
  disc(context, 0, fence_top, fence_radius, colour("edge"));
}

/** @param {Context} context @param {Replay["scene"]} scene @param {number[]} at @param {number} radius */
function drawShadow(context, { ground }, [x, y], radius) {
  context.beginPath();
  context.ellipse(x, ground - 0.12, radius, 0.22, 0, 0, 2 * Math.PI);
  context.fillStyle = colour("shadow", 0.3 / (1 + (y - ground) / 5));
  context.fill();
}

/**
 * A dome whose eye follows the ball.
 * @param {Context} context @param {number[]} at @param {number} radius @param {number[]} ball @param {string} name
 */
function drawSlime(context, [x, y], radius, [ballX, ballY], name) {
  disc(context, x, y, radius, colour(name), 0.5);
  const [eyeX, eyeY] = [x - Math.sign(x) * 0.36 * radius, y + 0.52 * radius];
  const gaze = Math.atan2(ballY - eyeY, ballX - eyeX);
  disc(context, eyeX, eyeY, 0.25 * radius, "#fff");
  disc(context, eyeX + 0.16 * Math.cos(gaze), eyeY + 0.16 * Math.sin(gaze), 0.12 * radius, "#111");
}

/** Where a waiting serve will go. @param {Context} context @param {number[]} ball */
function drawServe(context, [x, y, vx, vy]) {
  const length = ARROW_SECONDS * Math.hypot(vx, vy);
  context.save();
  context.translate(x, y);
  context.rotate(Math.atan2(vy, vx));
  Object.assign(context, { strokeStyle: colour("muted"), lineWidth: 0.12, lineCap: "round" });
  context.stroke(new Path2D(`M0.9 0H${length + 0.9}m-0.5 -0.35l0.5 0.35l-0.5 0.35`));
  context.restore();
}

export default class VolleyballPainter {
  aspect = 2.1;
  legend = [
    { label: "The player on show, on the right", colour: SIDE_COLOURS.right },
    { label: "Its opponent", colour: SIDE_COLOURS.left },
  ];

  /** @param {Context} context @param {Size} size @param {Replay} replay @param {number} frame */
  draw(context, { width, height }, { scene, frames }, frame) {
    const whole = Math.floor(frame);
    const scale = width / (2 * scene.wall);
    const score = row(frames.score, whole);
    context.fillStyle = colour("sky");
    context.fillRect(0, 0, width, height);
    context.save();
    context.translate(width / 2, height + (scene.ground - APRON) * scale);
    context.scale(scale, -scale);
    drawCourt(context, scene);

    // After a point the ball is served anew, and must not be seen to fly there.
    const points = (/** @type {number} */ at) => frames.score[2 * at] + frames.score[2 * at + 1];
    const served = points(whole + 1) > points(whole);
    const ball = row(frames.ball, served ? whole : frame);
    for (const [side, name] of Object.entries(SIDE_COLOURS)) {
      const at = row(frames[side], frame);
      drawShadow(context, scene, at, scene.slime_radius);
      drawSlime(context, at, scene.slime_radius, ball, name);
    }
    drawShadow(context, scene, ball, scene.ball_radius);
    if (frames.delay[whole] > 0) drawServe(context, ball);
    for (let age = 1; age <= TRAIL_FRAMES && points(whole - age) === points(whole); age++) {
      if (frames.delay[whole] > 0 || frames.delay[whole - age] > 0) break;
      const [x, y] = row(frames.ball, frame - age);
      const fresh = 1 - age / (TRAIL_FRAMES + 1);
      disc(context, x, y, 0.6 * fresh * scene.ball_radius, colour("ink", 0.2 * fresh));
    }
    disc(context, ball[0], ball[1], scene.ball_radius, colour("ink"));
    context.restore();

    const pixels = Math.max(11, Math.min(30, 1.6 * scale + 6));
    Object.assign(context, { font: font(pixels, 600), textAlign: "center", textBaseline: "top" });
    [score[0], ":", score[1]].forEach((text, place) => {
      context.fillStyle = colour([SIDE_COLOURS.left, "muted", SIDE_COLOURS.right][place]);
      context.fillText(String(text), width - (2.5 - 0.7 * place) * pixels, 0.6 * pixels);
    });
  }

  /** A close-up of the player on show, when it is nearest the ball. @param {Context} context @param {Size} size @param {Replay} replay */
  thumbnail(context, { width, height }, { scene, frames }) {
    const gaps = Array.from(frames.delay, (_, frame) => {
      const [[x, y], [ballX, ballY]] = [row(frames.right, frame), row(frames.ball, frame)];
      return Math.hypot(ballX - x, ballY - y);
    });
    const frame = gaps.indexOf(Math.min(...gaps));
    const [at, ball] = [row(frames.right, frame), row(frames.ball, frame)];
    const margin = scene.slime_radius + 1;
    const top = Math.max(at[1], ball[1]) + margin - scene.ground + APRON;
    const scale = Math.min(width / (Math.abs(ball[0] - at[0]) + 2 * margin), height / top);
    context.save();
    context.translate(width / 2 - ((at[0] + ball[0]) / 2) * scale, height + (scene.ground - APRON) * scale);
    context.scale(scale, -scale);
    drawCourt(context, scene);
    drawShadow(context, scene, at, scene.slime_radius);
    drawSlime(context, at, scene.slime_radius, ball, SIDE_COLOURS.right);
    disc(context, ball[0], ball[1], scene.ball_radius, colour("ink"));
    context.restore();
  }
}
