/** Evolves with a person's code, through the engine that figures share. Its runs are stored as theirs are. */
import { figureEngine, openInLab } from "../../../kit/figure-run.js";
import { latest } from "../../../kit/latest.js";
import { faultOf, OwnCode } from "../../../runtime/engine/own-code.js";

/**
 * @typedef {import("../../../runtime/engine/session.js").Session} Session
 * @typedef {import("../../../runtime/engine/own-code.js").CodeFile} CodeFile
 * @typedef {{file: CodeFile, world: string, seed: number, preset?: string, settings?: Record<string, unknown>, name?: string}} Task
 */

/** While a run goes on, a champion is on show for at least this long. */
const CHAMPION_MS = 4000;
/** How long Stop waits for a generation to end by itself. */
const STOP_MS = 700;

/** Its file, marked with all else that the run depends on. @param {Task} task @returns {CodeFile} */
const marked = ({ file, world, seed, preset, settings }) => ({
  ...file,
  recipe: JSON.stringify([world, seed, preset, settings]),
});

/** @param {CodeFile | undefined} a @param {CodeFile} b */
const isSame = (a, b) => a?.text === b.text && a.name === b.name && a.recipe === b.recipe;

export class Runner {
  /** @type {Session | undefined} The run on show. It stays until another has finished a generation. */
  session;
  /** @type {any} As `session.champion` gives it. */
  champion;
  /** @type {import("../../../runtime/python.js").Fault | undefined} */
  fault;
  /** @type {"idle" | "starting" | "running" | "stopped" | "done" | "failed"} */
  phase = "idle";
  /** @type {OwnCode} What ran last. The next takes over its sandbox. */
  code = new OwnCode([]);

  /** @type {Session | undefined} The run that `code` is evolving, or last evolved. */
  #active;
  #shownAt = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get busy() {
    return this.phase === "starting" || this.phase === "running";
  }

  /** How far the latest Run has come. */
  get generation() {
    return this.#active?.info.generation ?? 0;
  }

  /** Whether the run on show is of this task. @param {Task} task */
  shows(task) {
    return isSame(this.session?.code?.files[0], marked(task));
  }

  /** Show the stored run of this task, if there is one. That runs none of its code. @param {Task} task */
  async recall(task) {
    if (this.busy || this.shows(task)) return;
    const [engine, { code }] = [await figureEngine(), this];
    const entries = await engine.library.list().catch(() => []);
    const entry = entries.find((one) => isSame(one.code?.[0], marked(task)));
    const session = entry && (await engine.open(entry.id).catch(() => undefined));
    if (!session) return;
    if (this.busy || code !== this.code) return session.close();
    [this.#active, this.phase] = [session, "idle"];
    this.#watch(session);
    await this.#show(session);
  }

  /** Go on with the run on show if it is of this task and unfinished, or else start afresh. @param {Task} task @param {number} generations */
  async run(task, generations) {
    if (this.busy) return;
    const { session: shown, code: earlier } = this;
    const goesOn = this.shows(task) && !shown?.info.solved && Number(shown?.info.generation) < generations;
    const code = (goesOn && shown?.code) || new OwnCode([marked(task)]);
    [this.code, this.fault, this.#active] = [code, undefined, goesOn ? shown : undefined];
    code.addEventListener("change", this.#onChange);
    this.#enter("starting");
    try {
      const session = goesOn && shown ? shown : await this.#start(task, earlier);
      if (goesOn) await session.runCode(undefined, earlier);
      this.#enter("running");
      if (!this.fault) await session.run(generations - session.info.generation);
      if (session.info.generation) await this.#show(session);
      if (session.error) throw session.error;
      if (!this.fault) await session.call("own.code.require_valid_score");
    } catch (error) {
      this.fault ??= faultOf(error);
    }
    if (this.#active && this.#active !== this.session) this.#active.close();
    const fault = /** @type {Runner["fault"]} */ (this.fault);
    this.#enter(fault?.isStop ? "stopped" : fault ? "failed" : "done");
  }

  /**
   * Do something else in the sandbox. If it fails or is stopped, it gives nothing, and sets `fault`.
   * @param {(sandbox: import("../../../runtime/sandbox.js").Sandbox) => Promise<any>} task
   */
  async use(task) {
    if (this.busy) return undefined;
    const [code, earlier] = [new OwnCode([]), this.code];
    [this.code, this.fault, this.#active] = [code, undefined, this.session];
    code.addEventListener("change", this.#onChange);
    this.#enter("starting");
    try {
      return await task(await code.run(earlier));
    } catch (error) {
      this.fault ??= faultOf(error);
      return undefined;
    } finally {
      this.#enter("idle");
    }
  }

  /** Between two generations it keeps the sandbox, which saves starting another. Code that is stuck is ended. */
  stop() {
    if (!this.busy) return;
    const { code } = this;
    this.fault = { file: "", line: null, cause: "", isStop: true };
    const end = () => {
      if (this.busy && code === this.code) this.fault = code.stop() ?? this.fault;
    };
    this.#active?.pause();
    if (this.phase === "starting" || code.sandbox?.isSlow) end();
    else setTimeout(end, STOP_MS);
  }

  async openInLab() {
    this.stop();
    if (this.session) await openInLab(this.session);
  }

  /** @param {Task} task @param {OwnCode} earlier */
  async #start({ file, ...choice }, earlier) {
    const [engine] = await Promise.all([figureEngine(), this.code.run(earlier)]);
    this.#active = await engine.start(choice, { code: this.code });
    this.#watch(this.#active);
    return this.#active;
  }

  /** @param {Session} session */
  #watch(session) {
    session.addEventListener("change", () => {
      const isDue = session !== this.session || performance.now() - this.#shownAt > CHAMPION_MS;
      if (session === this.#active && session.state === "running" && session.info.generation && isDue)
        this.#show(session);
      this.#onChange();
    });
  }

  /** A replay runs the person's code too, and may be where it fails. */
  #show = latest(async (/** @type {Session} */ session) => {
    if (session !== this.session) {
      this.session?.close();
      [this.session, this.champion] = [session, undefined];
    }
    const isKnown = this.champion?.generation === session.info.champion?.generation;
    if (isKnown && this.champion.replay) return;
    try {
      const champion = await session.champion();
      if (champion.replay || !this.champion?.replay) this.champion = champion;
    } catch (error) {
      this.fault ??= faultOf(error);
      session.pause();
    }
    this.#shownAt = performance.now();
    this.#onChange();
  });

  /** @param {Runner["phase"]} phase */
  #enter(phase) {
    this.phase = phase;
    this.#onChange();
  }
}
