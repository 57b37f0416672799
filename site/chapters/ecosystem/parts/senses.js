/** What one creature senses, drawn from the very numbers that its brain gets. */

import { canvas, colour, html, legend } from "../../../kit/index.js";
import {
  cornerAt,
  dietColour,
  disc,
  drawCreature,
  FACES,
  FOCUS,
  hexagon,
  MATERIALS,
  PAIN,
  SOUND,
  sightOf,
} from "../../../views/worlds/ecosystem.js";

/** @typedef {import("../../../views/player.js").Replay} Replay */

const STRIP_PIXELS = 64;
const GAP_PIXELS = 8;

/** The two eyes side by side: a bar a ray, taller for what is nearer. Wide rays show its shape. @param {Replay} replay @param {Float32Array} state */
export function eyes(replay, state) {
  const sight = sightOf(replay, state);
  const half = sight.length / 2;
  /** @type {import("../../../views/canvas.js").Draw} */
  const draw = (context, { width }) => {
    const bar = (width - GAP_PIXELS) / sight.length;
    for (const [eye, name] of ["Left eye", "Right eye"].entries()) {
      const left = eye * (half * bar + GAP_PIXELS);
      context.fillStyle = colour("sunken");
      context.fillRect(left, 18, half * bar, STRIP_PIXELS);
      context.fillStyle = colour("muted");
      context.fillText(name, left, 12);
      for (const [ray, { nearness, material, diet }] of sight.slice(eye * half, (eye + 1) * half).entries()) {
        if (material < 0) continue;
        const tall = Math.max(3, nearness * STRIP_PIXELS);
        context.fillStyle = colour(diet === undefined ? MATERIALS[material] : dietColour(diet));
        if (!replay.scene.diets || material === 0) {
          context.fillRect(left + ray * bar, 18 + (STRIP_PIXELS - tall) / 2, bar - 0.5, tall);
          continue;
        }
        const radius = 2 + nearness * (Math.min(bar, STRIP_PIXELS) / 2 - 2);
        context.save();
        context.translate(left + (ray + 0.5) * bar, 18 + STRIP_PIXELS / 2);
        if (diet === undefined) disc(context, 0, 0, radius);
        else hexagon(context, radius);
        context.fill();
        context.restore();
      }
    }
  };
  const [rocks, plants, creatures] = MATERIALS.map(
    (_, at) => sight.filter((hit) => hit.material === at).length,
  );
  const label = `What it sees: ${plants} rays hit a plant, ${creatures} a creature and ${rocks} rock`;
  return canvas(draw, { label, height: STRIP_PIXELS + 18 });
}

/** @param {CanvasRenderingContext2D} context @param {number} face @param {number} radius @param {string} style */
function strokeFace(context, face, radius, style) {
  context.beginPath();
  context.moveTo(...cornerAt(face - 1, radius));
  context.lineTo(...cornerAt(face, radius));
  context.strokeStyle = style;
  context.stroke();
}

/** The body, looking up, with what is on each face. @param {Replay} replay @param {Float32Array} state */
export function skin({ scene, scores }, state) {
  /** The material on a face or, after the last face, in the mouth. @param {number} face */
  const touched = (face) =>
    MATERIALS.findLast((_, material) => state[scene.touch + material * (FACES + 1) + face] > 0);
  /** @type {import("../../../views/canvas.js").Draw} */
  const draw = (context, { width, height }) => {
    const scale = Math.min(width, height) / 2.5;
    context.translate(width / 2, height / 2);
    context.transform(0, -scale, -scale, 0, 0, 0);
    drawCreature(context, scene, scores.fitness, FOCUS);
    context.lineCap = "round";
    for (let face = 0; face < FACES; face++) {
      const [material, loudness] = [touched(face), state[scene.hearing + face]];
      context.lineWidth = 0.13;
      if (material) strokeFace(context, face, 0.64, colour(material));
      if (state[scene.pain + face] > 0) strokeFace(context, face, 0.44, colour(PAIN));
      context.lineWidth = 0.025 + 0.25 * Math.min(1, loudness);
      context.beginPath();
      context.arc(0, 0, 1.05, ((face - 0.36) * Math.PI) / 3, ((face + 0.36) * Math.PI) / 3);
      context.strokeStyle = loudness > 0 ? colour(SOUND) : colour("line");
      context.stroke();
    }
    const food = touched(FACES);
    if (!food) return;
    disc(context, scene.mouth[0] + 0.08, 0, 0.17);
    context.fillStyle = colour(food);
    context.fill();
  };
  return html`<div>
    ${canvas(draw, { label: "Sound, touch and pain on each of its six faces", height: 128 })}
    ${legend([
      { label: "Sound", colour: SOUND, mark: "stroke" },
      { label: "Pain", colour: PAIN, mark: "stroke" },
    ])}
  </div>`;
}
