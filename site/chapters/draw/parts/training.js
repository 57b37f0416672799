/** The evolution of one version of a creature, and what there is to see of it. */
import { figureEngine } from "../../../kit/figure-run.js";
import { latest } from "../../../kit/latest.js";
import { StorageError } from "../../../runtime/storage/database.js";

/** @typedef {import("../../../views/player.js").Replay} Replay */

/** One press of Evolve goes this far, so that a page that is left open comes to rest. */
const GENERATIONS_A_PRESS = 300;
/** While it runs, it is looked at this often. */
const LOOK_MS = 500;
/** A replay plays to its end, unless it has had this long and the champion is now this many times as fit. */
const [LEAST_REPLAY_MS, MUCH_FITTER] = [2000, 1.25];

/** @param {Replay[]} replays The first is drawn in full. @param {object} [look] Of the others. @returns {Replay} */
export const amongGhosts = ([first, ...others], look) => ({
  ...first,
  scene: { ...first.scene, ghosts: others.map((replay) => ({ replay, ...look })) },
});

export class Training {
  /** @type {import("../../../runtime/engine/session.js").Session | undefined} */
  session;
  /** @type {Replay | undefined} The best few. */
  replay;
  /** @type {import("../../../views/map.js").Grid | undefined} */
  map;
  #shown = { id: 0, fitness: Number.NEGATIVE_INFINITY, since: Number.NEGATIVE_INFINITY };
  #kept = 0;
  #lookedAt = 0;
  #isClosed = false;
  #widget;
  #onBrain;

  /**
   * @param {import("../../../kit/widget.js").Widget} widget @param {import("./drawings.js").Creature} creature
   * @param {{settings: Record<string, unknown>, founder: Uint8Array | null}} prepared
   * @param {(changes: {brain?: string, run?: string}) => unknown} onBrain
   */
  constructor(widget, creature, prepared, onBrain) {
    this.#widget = widget;
    this.creature = creature;
    this.prepared = prepared;
    this.#onBrain = onBrain;
  }

  /** Open the run that it had, if that is still stored. */
  async reopen() {
    const { run } = this.creature;
    try {
      if (run) await this.#adopt(await (await figureEngine()).open(run));
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
    }
  }

  /** Start its run, unless it has one. */
  open = latest(async () => {
    if (this.session) return;
    const [{ seed, name, many_gaits: isMap }, { settings: base, founder }] = [this.creature, this.prepared];
    // A map needs founders of all kinds, so there the brain that it had is only one among them.
    const choice = { world: "course", seed, name, base, founder: (!isMap && founder) || undefined };
    const session = await (await figureEngine()).start(choice);
    if (isMap && founder) await session.put(founder);
    await this.#adopt(session);
  });

  /** @param {NonNullable<Training["session"]>} session */
  async #adopt(session) {
    this.session = session;
    if (this.#isClosed) return session.close();
    session.addEventListener("change", () => {
      const isDue =
        session.state === "paused" || !this.replay || performance.now() > this.#lookedAt + LOOK_MS;
      if (isDue && !this.#isClosed)
        this.#look().catch((error) => this.#widget.attempt(() => Promise.reject(error)));
    });
    await this.#look();
  }

  /** Resolves when it has paused. @param {() => boolean} isWanted */
  async run(isWanted) {
    await this.open();
    if (isWanted()) await this.session?.run(GENERATIONS_A_PRESS);
    if (this.session?.error) throw this.session.error;
    await this.#look();
  }

  replayHasEnded() {
    this.#shown.since = this.#shown.fitness = Number.NEGATIVE_INFINITY;
  }

  #look = latest(async () => {
    const { session } = this;
    const champion = session?.info.champion;
    if (!session || !champion || this.#isClosed) return;
    const now = performance.now();
    const { id, fitness, since } = this.#shown;
    const isFitter = now > since + LEAST_REPLAY_MS && champion.scores.fitness > MUCH_FITTER * fitness;
    this.#lookedAt = now;
    if (champion.id !== id && (isFitter || session.state !== "running")) {
      this.replay = amongGhosts(await session.call("chapters.draw.leaders"));
      this.#shown = { id: champion.id, fitness: champion.scores.fitness, since: performance.now() };
    }
    if (this.creature.many_gaits && !this.#isClosed) this.map = await session.map();
    this.#widget.update();
    if (champion.id !== this.#kept && !this.#isClosed) {
      this.#kept = champion.id;
      this.#onBrain({ brain: await this.brainOf(), run: session.id });
    }
  });

  /** The champion's, or that of one in the map. @param {number} [id] @returns {Promise<string>} */
  async brainOf(id) {
    const specimen = await this.session?.specimen(id && this.map?.generation, id);
    return this.#widget.call("chapters.draw.text_of", { specimen });
  }

  async close() {
    this.#isClosed = true;
    await this.#look();
    await this.session?.close();
  }
}
