/** Which generation and which individual the person is looking at, and all that is fetched about them. */

import { nextPhase, takePhase } from "../kit/phases.js";
import { nameOf } from "./parts/words.js";
import { Query } from "./query.js";

/**
 * @typedef {{generation?: number, id?: number, isElite?: boolean, specimen?: Uint8Array}} Pick One of a generation or of its map, or a kept individual.
 *
 * @typedef {object} Subject The individual in the inspector.
 * @property {"newborn" | "champion" | "member" | "elite" | "specimen"} role
 * @property {string} title
 * @property {any} detail Its id, genes and network.
 * @property {any} replay Null if the world is a person's, and its code is not running.
 * @property {Promise<Uint8Array>} specimen It rejects for one that cannot be taken out of its run.
 * @property {number} [generation]
 * @property {number} [episodes] How many there are to see, if that is limited.
 * @property {boolean} [wasScored] Whether selection saw the episode of the replay.
 * @property {Record<string, number>} [scores]
 * @property {any} [member]
 * @property {string} [caveat] Why the replay may not be what happened.
 */

/** While a run goes on, the grid waits this long for its next generation, or this many times as long as it took. */
const [GRID_MS, WORK_PER_GRID] = [2500, 30];
/** The same for a map, which has no pictures to draw. */
const [MAP_MS, WORK_PER_MAP] = [400, 10];
/** A champion gives way to the next when its replay ends, or after this long. */
const CHAMPION_MS = 12000;

export class Focus {
  /** @type {number | undefined} A generation that was chosen, in place of the latest. */
  pinned;
  /** @type {Pick | undefined} Without one, the champion is on show. */
  picked;
  episode = 0;
  /** How often an individual has been picked. */
  picks = 0;
  #lab;
  #grid = { generation: 0, since: 0 };
  #champion = { generation: 0, since: 0 };

  /** @type {import("../kit/phases.js").Taken | undefined} */
  lastPhase;
  #isStepping = false;

  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    const update = () => lab.update();
    this.#lab = lab;
    this.population = new Query(update);
    this.map = new Query(update);
    this.subject = new Query(update);
  }

  /** The last phase that was stepped to, unless the run has gone on without it. */
  get phase() {
    return this.lastPhase?.at === this.#lab.info.generation ? this.lastPhase : undefined;
  }

  async stepPhase() {
    if (this.#isStepping) return;
    this.#isStepping = true;
    try {
      await this.#lab.settled();
      const taken = await takePhase(this.#lab.session, nextPhase(this.#lab.info, this.lastPhase));
      this.go();
      this.lastPhase = taken;
    } finally {
      this.#isStepping = false;
    }
  }

  /** @param {number} [generation] With none, follow the latest. */
  go(generation) {
    this.pinned = generation;
    this.#grid.since = this.#champion.since = -Infinity;
    this.lastPhase = undefined;
    this.#lab.update();
  }

  /** @param {Pick} [pick] */
  pick(pick) {
    this.picked = pick;
    this.episode = 0;
    this.picks += 1;
    this.#lab.update();
  }

  replayHasEnded() {
    this.#champion.since = -Infinity;
  }

  /** Move `shown` on to `generation`, unless the run is going and it has been on show too briefly. @param {{generation: number, since: number}} shown @param {number} generation @param {number} leastMs */
  #follow(shown, generation, leastMs) {
    const { running, flatOut } = this.#lab;
    const isDue = !flatOut && performance.now() - shown.since > leastMs;
    if (shown.generation !== generation && (!running || isDue || !shown.generation))
      Object.assign(shown, { generation, since: performance.now() });
    return shown.generation;
  }

  /** @returns {{generation: number, members: any[]} | undefined} */
  askPopulation() {
    const { session, info } = this.#lab;
    const { pinned, population } = this;
    const leastMs = population.busy ? Infinity : Math.max(GRID_MS, WORK_PER_GRID * population.milliseconds);
    const generation = pinned ?? this.#follow(this.#grid, info.generation, leastMs);
    return population.ask([session.id, generation], (seeking) => session.population(pinned, seeking));
  }

  /** @returns {import("../views/map.js").Grid | undefined} */
  askMap() {
    const { session, info } = this.#lab;
    const { pinned, map } = this;
    const leastMs = map.busy ? Infinity : Math.max(MAP_MS, WORK_PER_MAP * map.milliseconds);
    const generation = pinned ?? this.#follow(this.#grid, info.generation, leastMs);
    return map.ask([session.id, generation], (seeking) => session.map(pinned, seeking));
  }

  /** @returns {Subject | undefined} */
  askSubject() {
    const { session, info } = this.#lab;
    const { picked, pinned, episode } = this;
    const championSince = picked
      ? 0
      : (pinned ?? this.#follow(this.#champion, info.champion?.generation ?? 0, CHAMPION_MS));
    return this.subject.ask([session.id, this.picks, championSince, episode], (seeking) => {
      if (picked?.specimen) return this.#fromSpecimen("specimen", picked.specimen, episode);
      if (picked?.generation && picked.id)
        return picked.isElite
          ? this.#elite(picked.generation, picked.id, episode, seeking)
          : this.#member(picked.generation, picked.id, episode, seeking);
      return championSince ? this.#championOf(championSince, episode) : this.#newborn(episode);
    });
  }

  /** @param {number} episode */
  async #newborn(episode) {
    return this.#fromSpecimen("newborn", await this.#lab.session.make({ name: "A random newborn" }), episode);
  }

  /** @param {Subject["role"]} role @param {Uint8Array} specimen @param {number} episode @returns {Promise<Subject>} */
  async #fromSpecimen(role, specimen, episode) {
    const { engine } = this.#lab;
    const [detail, { replays }] = await Promise.all([
      engine.describe(specimen),
      engine.race([specimen], episode),
    ]);
    return { role, title: detail.name, detail, replay: replays[0], specimen: Promise.resolve(specimen) };
  }

  /** @param {number} championSince @param {number} episode @returns {Promise<Subject>} */
  async #championOf(championSince, episode) {
    const { session } = this.#lab;
    const specimen = mayGoUnawaited(session.specimen(championSince));
    const detail = await session.champion(championSince, episode);
    const { generation, replay, scores, caveat } = detail;
    return {
      role: "champion",
      title: `Champion ${detail.name ?? nameOf(detail.id)}`,
      detail,
      replay,
      specimen,
      generation,
      scores,
      caveat,
    };
  }

  /** @param {number} generation @param {number} id @param {number} episode @param {import("./query.js").Seeking} seeking @returns {Promise<Subject>} */
  async #elite(generation, id, episode, seeking) {
    const { session } = this.#lab;
    const elite = session.elite(generation, id, episode, seeking);
    const specimen = mayGoUnawaited(session.specimen(generation, id));
    const detail = await elite;
    const { replay, scores, caveat } = detail;
    return {
      role: "elite",
      title: `Elite ${nameOf(id)}`,
      detail,
      replay,
      specimen,
      generation,
      scores,
      caveat,
    };
  }

  /** @param {number} generation @param {number} id @param {number} episode @param {import("./query.js").Seeking} seeking @returns {Promise<Subject>} */
  async #member(generation, id, episode, seeking) {
    const { session } = this.#lab;
    const population = session.population(generation, seeking);
    const specimen = mayGoUnawaited(session.specimen(generation, id));
    const [{ members }, detail, { replay, episodes, seat, caveat }] = await Promise.all([
      population,
      session.individual(generation, id),
      session.replay(generation, id, episode),
    ]);
    const place = members.findIndex((member) => member.id === id);
    const member = { ...members[place], rank: place + 1, among: members.length };
    // A replay follows its first player. Where that was another, this one gets an episode of its own.
    const own = seat ? (await this.#lab.engine.race([await specimen], episode)).replays[0] : replay;
    const facts = { generation, scores: member.scores, member, episodes, caveat, wasScored: !seat };
    return {
      role: "member",
      title: detail.name ?? `Individual ${nameOf(id)}`,
      detail,
      replay: own,
      specimen,
      ...facts,
    };
  }
}

/** A promise whose failure matters only to whoever awaits it. @template T @param {Promise<T>} promise */
function mayGoUnawaited(promise) {
  promise.catch(() => {});
  return promise;
}
