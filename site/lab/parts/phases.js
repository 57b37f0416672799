/** One generation in four steps, each shown in the grid. */
import { counted } from "../../kit/index.js";

/** @typedef {keyof typeof PHASES} Phase */

export const PHASES = {
  Select: "Those who live on or have children stay bright. The genes of the rest end here.",
  Breed: "The next generation: survivors, and children that have not been tried yet.",
  Simulate: "Each has played its episodes and has a fitness. They still stand as they were bred.",
  Sort: "The fittest come first.",
};

export class Phases {
  /** @type {{phase: Phase, generation: number, members: any[], at: number} | undefined} `at` is the run's generation then. */
  #taken;
  #isBusy = false;
  #lab;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  /** The last step, unless the run has gone on without it. */
  get current() {
    return this.#taken?.at === this.#lab.info.generation ? this.#taken : undefined;
  }

  /** @returns {Phase} */
  get next() {
    const order = /** @type {Phase[]} */ (Object.keys(PHASES));
    if (this.current) return order[(order.indexOf(this.current.phase) + 1) % order.length];
    return this.#lab.info.generation ? "Select" : "Breed";
  }

  clear() {
    this.#taken = undefined;
  }

  async step() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      await this.#lab.settled();
      const phase = this.next;
      const shown = await this.#take(phase);
      this.#lab.focus.go();
      this.#taken = { ...shown, phase, at: this.#lab.info.generation };
    } finally {
      this.#isBusy = false;
    }
  }

  /** @param {Phase} phase @returns {Promise<{generation: number, members: any[]}>} */
  async #take(phase) {
    const { session } = this.#lab;
    if (phase === "Sort") return session.population();
    const next = await session.offspring();
    if (phase === "Breed") {
      /** @param {any} one */
      const note = ({ age, parents }) =>
        age ? "lives on" : parents.length ? counted(parents.length, "parent") : "new";
      return {
        ...next,
        members: next.members.map((/** @type {any} */ one) => ({ ...one, note: note(one) })),
      };
    }
    if (phase === "Simulate") await session.run(1);
    const { generation, members } = await session.population();
    if (phase === "Select") return { generation, members: withFates(members, next.members) };
    const places = new Map(
      next.members.map((/** @type {any} */ one, /** @type {number} */ place) => [one.id, place]),
    );
    return { generation, members: members.toSorted((a, b) => places.get(a.id) - places.get(b.id)) };
  }
}

/** @param {any[]} members @param {any[]} next */
function withFates(members, next) {
  const living = new Set(next.map(({ id }) => id));
  const children = new Map();
  for (const { parents } of next.filter(({ age }) => !age))
    for (const parent of new Set(parents)) children.set(parent, (children.get(parent) ?? 0) + 1);
  return members.map((one) => {
    const count = children.get(one.id);
    const note = count ? counted(count, "child", "children") : living.has(one.id) ? "lives on" : "ends";
    return { ...one, note, faded: note === "ends" };
  });
}
