/** Takes a run through one generation in four phases, and says who is on show after each. */
import { html, nothing } from "lit-html";
import { counted } from "../views/text.js";

/**
 * @typedef {keyof typeof PHASES} Phase
 * @typedef {{phase: Phase, generation: number, members: any[], at: number}} Taken `at` is the run's generation then.
 */

export const PHASES = {
  Simulate: "Each has played its episodes and has a fitness. They still stand as they were bred.",
  Sort: "The fittest come first.",
  Select: "Those who live on or have children stay bright. The genes of the rest end here.",
  Breed: "The next generation: survivors, and children that have not been tried yet.",
};
const ORDER = /** @type {Phase[]} */ (Object.keys(PHASES));

/** @param {Phase} current */
export const phaseList = (current) =>
  html`<ol class="phases" aria-label="Phases">
    ${ORDER.map((name) => html`<li aria-current=${name === current ? "step" : nothing}>${name}</li>`)}
  </ol>`;

/** What comes after the last phase taken, if the run has not gone on without it. @param {{generation: number}} info @param {Taken} [last] @returns {Phase} */
export function nextPhase({ generation }, last) {
  if (last?.at === generation) return ORDER[(ORDER.indexOf(last.phase) + 1) % ORDER.length];
  return generation ? "Select" : "Breed";
}

/** Only Simulate changes the run. @param {import("../runtime/engine/session.js").Session} session @param {Phase} phase @returns {Promise<Taken>} */
export async function takePhase(session, phase) {
  return { ...(await onShow(session, phase)), phase, at: session.info.generation };
}

/** @param {import("../runtime/engine/session.js").Session} session @param {Phase} phase */
async function onShow(session, phase) {
  if (phase === "Sort") return session.population();
  /** @type {{generation: number, members: any[]}} */
  const next = await session.offspring();
  if (phase === "Breed") {
    /** @param {any} one */
    const note = ({ age, parents }) =>
      age ? "lives on" : parents.length ? counted(parents.length, "parent") : "new";
    return { ...next, members: next.members.map((one) => ({ ...one, note: note(one) })) };
  }
  if (phase === "Simulate") await session.run(1);
  const { generation, members } = await session.population();
  if (phase === "Select") {
    const elites = "cells" in (session.history.at(-1) ?? {}) ? (await session.map()).cells : [];
    return { generation, members: withFates(members, next.members, elites) };
  }
  const places = new Map(next.members.map((one, place) => [one.id, place]));
  return {
    generation,
    members: members.toSorted((a, b) => Number(places.get(a.id)) - Number(places.get(b.id))),
  };
}

/** @param {any[]} members @param {any[]} next @param {any[]} elites Those of a map live on in it. */
function withFates(members, next, elites) {
  const living = new Set([...next, ...elites].map(({ id }) => id));
  const children = new Map();
  for (const { parents } of next.filter(({ age }) => !age))
    for (const parent of new Set(parents)) children.set(parent, (children.get(parent) ?? 0) + 1);
  return members.map((one) => {
    const count = children.get(one.id);
    const note = count ? counted(count, "child", "children") : living.has(one.id) ? "lives on" : "ends";
    return { ...one, note, faded: note === "ends" };
  });
}
