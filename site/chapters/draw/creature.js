/** <evo-draw-creature>: draw a body and its ground, and watch it learn to move. */
import { figureEngine, openInLab } from "../../kit/figure-run.js";
import { button, choice, html, nothing, number, player, Widget } from "../../kit/index.js";
import { latest } from "../../kit/latest.js";
import { InputError, isFrame, runPython } from "../../runtime/python.js";
import { fetchRecording } from "../../runtime/showcase.js";
import { readTab, writeTab } from "../../runtime/storage/tab.js";
import { playerOf } from "../../views/player.js";
import { reducedMotion } from "../../views/theme.js";
import { askForRival, LINK_START, linkTo, recordVideo, sentence, showLink } from "./parts/dialogs.js";
import { Drawing, UNNAMED } from "./parts/drawings.js";
import { Editors } from "./parts/editors.js";
import { gaitMap, progressChart, raceResult } from "./parts/scores.js";
import { amongGhosts, Training } from "./parts/training.js";

/**
 * @typedef {import("./parts/drawings.js").Creature} Creature
 * @typedef {import("../../views/player.js").Replay} Replay
 * @typedef {import("./parts/scores.js").Race} Race
 * @typedef {{replay: Replay, race?: Race}} Aside
 */

const TASKS = { run: "Run", jump: "Jump", climb: "Climb", swim: "Swim" };
const STRATEGIES = { best: "Best gait", many: "Many gaits" };
/** After an edit, evolution goes on once the reader's hand has rested this long. */
const REST_MS = 600;

export default class extends Widget {
  static heading = "A drawn creature";
  static sources = ["worlds.course.episode", "worlds.course.senses.sense"];
  static styles = ["chapters/draw/styles.css", "kit/styles/board.css"];
  static inputs = { creature: { value: "" } };

  drawing = /** @type {Drawing} */ (/** @type {unknown} */ (undefined));
  /** `body`, `ground` or, where it has no room beside them, `watch`. */
  pane = "body";
  /** Why it cannot be played. */
  refusal = "";
  /** @type {Drawing | undefined} */
  #own;
  #editors = /** @type {Editors} */ (/** @type {unknown} */ (undefined));
  /** @type {Training | undefined} */
  #training;
  /** @type {Replay | undefined} The last that could be played, before any evolution. */
  #first;
  /** @type {Aside | undefined} A drop or a race, which shows in place of all else. */
  #aside;
  /** @type {{replay: Replay, id: number, brain?: string} | undefined} Picked on the map, it stands in for the best. */
  #gait;
  #isEvolving = false;
  #resting = 0;
  #notice = "";
  /** For a rematch. */
  #lastRival = "";
  /** @type {Replay | undefined} Plays while Python loads. */
  #recording;
  /** @type {Promise<void> | undefined} */
  #fetching;

  get creature() {
    return this.drawing.now;
  }

  get #isGuest() {
    return !isFrame && this.drawing !== this.#own && !this.values.creature;
  }

  /** Its calls are few and short, so it spares the reader a second Python. */
  connect() {
    return runPython();
  }

  /** A link's creature should be the first to show. */
  placeholder() {
    if (this.#link) return nothing;
    this.#fetching ??= fetchRecording("course").then(
      (recording) => {
        this.#recording = recording;
        this.update();
      },
      () => {},
    );
    const label = "A dog that has learned to run";
    return html`<div class="draw-recording">${player("course", this.#recording, { label, bare: true })}</div>`;
  }

  /** @returns {string} */
  get #link() {
    return this.values.creature || (location.hash.startsWith(LINK_START) ? location.hash : "");
  }

  async setup() {
    const { animals, grounds } = await this.call("chapters.draw.examples");
    const [[name, body]] = Object.entries(animals);
    const first = { name, body, task: "run", grounds: {}, many_gaits: false, brain: "" };
    this.#editors = new Editors(this, animals, grounds);
    this.#own ??= new Drawing(isFrame ? "creature" : "", first, this.#onEdit);
    addEventListener("hashchange", this.#onLink);
    await this.#arrive();
    if (this.values.creature && !this.hasAttribute("heading") && this.creature.name !== UNNAMED)
      this.setAttribute("heading", this.creature.name);
    // Most embeds are only watched. If this fails, so will Evolve, which says why.
    if (!isFrame) Promise.all([figureEngine(), this.call("chapters.draw.warm_up")]).catch(() => {});
  }

  #onLink = () => this.attempt(() => this.#arrive());

  /** A link's creature gets a drawing of its own, which never touches the reader's. */
  async #arrive() {
    const link = this.#link;
    let drawing = /** @type {Drawing} */ (this.#own);
    this.#notice = "";
    if (!link && drawing === this.drawing) return this.#follow();
    try {
      if (link)
        drawing = new Drawing(
          `creature/${link}`,
          await this.call("chapters.draw.from_link", { text: link }),
          this.#onEdit,
        );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#notice = sentence(error.message);
    }
    this.drawing?.save();
    [this.drawing, this.#isEvolving] = [drawing, false];
    this.pane = drawing.now.brain ? "watch" : "body";
    await this.#follow();
    const rival = drawing === this.#own && readTab("creature-rival");
    if (rival) await this.#race(rival.link, rival.isAway).catch(() => this.#show());
  }

  /** Leave a link's creature for the reader's own. Back returns to it. */
  #leaveLink() {
    history.pushState(null, "", location.pathname + location.search);
    return this.#arrive();
  }

  #onEdit = () => {
    this.update();
    this.attempt(async () => {
      // Another tab may only have saved a better brain.
      if (this.creature.stamp !== this.#training?.creature.stamp) this.#show();
      await this.#follow();
    });
  };

  /** Bring the run and the picture into line with the drawing. */
  #follow = latest(async () => {
    const { drawing, creature } = this;
    if (creature.stamp === this.#training?.creature.stamp) return;
    clearTimeout(this.#resting);
    await this.#training?.close();
    this.#training = this.#gait = undefined;
    try {
      const prepared = await this.call("chapters.draw.prepare", { creature });
      [this.#first, this.#aside, this.refusal] = [prepared.replay, undefined, ""];
      this.#training = new Training(this, creature, prepared, (changes) =>
        drawing.amend(creature.stamp, changes),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refusal = sentence(error.message);
      return this.update();
    }
    await this.#training.reopen();
    this.update();
    if (creature.stamp !== this.creature.stamp) return;
    if (this.#isEvolving) this.#resting = setTimeout(() => this.attempt(() => this.#run()), REST_MS);
  });

  /** The creature with the brain that is on show. */
  get #onShow() {
    return { ...this.creature, brain: this.#gait?.brain ?? this.creature.brain };
  }

  /** What a link or an embed holds. @returns {Promise<string>} */
  linkText(name = this.creature.name) {
    return this.call("chapters.draw.to_link", { creature: { ...this.#onShow, name } });
  }

  /** @param {string} name */
  async rename(name) {
    this.drawing.amend(this.creature.stamp, { name });
    await this.#training?.session?.rename(name);
  }

  embed() {
    if (!this.drawing) return super.embed();
    this.#withBody(async () => super.embed({ creature: await this.linkText() }));
  }

  /** Do something that needs a body that can be played. @param {(training: Training) => unknown} task */
  #withBody(task) {
    return this.attempt(async () => {
      await this.#follow();
      if (this.#training) return task(this.#training);
      this.pane = "body";
      this.querySelector(".draw-hint")?.animate({ scale: [1, 1.05, 1] }, 300);
    });
  }

  #evolve() {
    return this.#withBody(() => {
      this.#isEvolving = true;
      this.#gait = undefined;
      this.#play();
      return this.#run();
    });
  }

  async #run() {
    const training = this.#training;
    this.update();
    try {
      await training?.run(() => this.#isEvolving);
    } finally {
      // After an edit, the next run takes over.
      if (training?.session?.state !== "running" && training?.creature.stamp === this.creature.stamp)
        this.#isEvolving = false;
    }
  }

  #pause() {
    this.#isEvolving = false;
    return this.attempt(() => this.#training?.session?.pause());
  }

  /** @param {Aside} [aside] Without one, the gait that was picked is shown, or else the best. */
  #show(aside) {
    this.#aside = aside;
    writeTab("creature-rival", aside?.race ? { link: aside.race.link, isAway: aside.race.isAway } : null);
    this.update();
  }

  /** Show what the reader has just asked for, even if they had stopped the replay before it. @param {Aside} [aside] */
  #play(aside) {
    this.pane = "watch";
    if (!reducedMotion.matches) playerOf(this)?.play(true);
    this.#show(aside);
  }

  /** @param {number} id */
  async #pickGait(id) {
    const brain = await this.#training?.brainOf(id);
    const { replay } = await this.call("chapters.draw.prepare", { creature: { ...this.creature, brain } });
    this.#gait = { replay, id, brain };
    this.#play();
    // The map may be below the window's edge, and the replay above it.
    playerOf(this)?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** @param {string} link @param {boolean} isAway Whether it is on the link's ground and task. */
  async #race(link, isAway) {
    const mine = this.#onShow;
    const race = await this.call("chapters.draw.race", { mine, link, is_away: isAway });
    /** A name that both have, or that nobody chose, does not say whose it is. @param {string} name @param {string} whose */
    const labelOf = (name, whose) =>
      name && name !== UNNAMED && mine.name !== race.name ? [...name].slice(0, 30).join("") : whose;
    const name = labelOf(race.name, "Theirs");
    const replay = amongGhosts(race.replays, { label: name, tint: "changed", alpha: 0.75 });
    replay.scene.label = labelOf(mine.name, "Yours");
    this.#lastRival = link;
    await this.#pause();
    this.#play({ replay, race: { ...race, name, link, isAway } });
  }

  view() {
    const session = this.#training?.session;
    const generation = session?.info.generation ?? 0;
    const state =
      this.#isEvolving || session?.state === "running" ? "running" : generation ? "paused" : "ready";
    if (this.state !== "error") Object.assign(this.dataset, { state, generation });
    const { task } = this.creature;
    const panes = { body: "Body", ...(task !== "swim" && { ground: "Ground" }), watch: "Watch" };
    const pane = this.pane in panes ? this.pane : "body";
    const drop = async () =>
      this.#play({ replay: await this.call("chapters.draw.drop", { creature: this.creature }) });
    /** @param {[string, string]} entry */
    const tab = ([name, label]) =>
      html`<button type="button" data-pane=${name} aria-expanded=${name === pane} @click=${() => {
        this.pane = name;
        this.update();
      }}>${label}</button>`;
    const notice = this.#notice || this.drawing.saveError;
    return html`${notice ? html`<p class="notice" role="alert">${notice}</p>` : nothing} ${this.#isGuest ? this.#guestBar() : nothing}
      <div class="draw" data-pane=${pane} @keydown=${this.drawing.onKey}>
        <div class="row draw-start">
          ${this.#isEvolving ? button("Pause", () => this.#pause(), { icon: "pause", primary: true, once: true }) : button("Evolve", () => this.#evolve(), { icon: "play", primary: true, once: true })}
          <span class="optional">${choice("Task", TASKS, task, (task) => this.drawing.switchTo({ task }))}</span>
        </div>
        <div class="draw-tabs optional">${Object.entries(panes).map(tab)}
          ${button("Drop", () => this.#withBody(drop), { icon: "drop" })}</div>
        <div class="draw-edit stack optional">${pane === "ground" ? this.#editors.ground(this.#first?.scene.ground) : this.#editors.body()}</div>
        <div class="draw-watch stack">${this.#watch(generation)}</div>
      </div>`;
  }

  #guestBar() {
    const race = async () => {
      writeTab("creature-rival", { link: linkTo(await this.linkText()), isAway: true });
      await this.#leaveLink();
      if (!this.#aside) throw new InputError(`Yours cannot race yet. ${this.refusal}`);
    };
    const adopt = () => {
      const { creature } = this;
      this.#own?.edit({ ...creature });
      return this.#leaveLink();
    };
    return html`<div class="row panel draw-guest">
      <span><b>${this.creature.name}</b> came in a link. Yours is safe.</span>
      <span class="row end">
        ${button("Race mine", () => this.#withBody(race), { once: true })}
        ${button("Make it mine", () => this.attempt(adopt), { once: true })}
        ${button("Back to mine", () => this.attempt(() => this.#leaveLink()), { once: true })}
      </span>
    </div>`;
  }

  /** @param {number} generation */
  #watch(generation) {
    const [training, aside, { name, brain }] = [this.#training, this.#aside ?? this.#gait, this.creature];
    const replay = aside?.replay ?? training?.replay ?? this.#first;
    const onEnd = () => {
      training?.replayHasEnded();
      if (this.#aside && !this.#aside.race && brain) this.#show();
    };
    const video = () => replay && recordVideo(replay, playerOf(this)?.speed ?? 1, name);
    /** @param {Training} training */
    const lab = async (training) => {
      await Promise.all([this.#pause(), training.open()]);
      const { session } = training;
      // Before its first generation, the Lab would show a random newborn in place of this brain.
      if (brain && !session?.info.generation) await session?.run(1);
      if (session) await openInLab(session);
    };
    /** @param {string} label @param {(training: Training) => unknown} task */
    const action = (label, task) => button(label, () => this.#withBody(task), { once: true });
    return html`<div data-picture ?data-stale=${Boolean(this.refusal)}>${player("course", replay, {
      label: `${name}, in motion`,
      status: generation && !aside ? { Generation: number(generation, 0) } : {},
      paused: Boolean(this.refusal),
      series: replay === training?.replay && training,
      onEnd,
    })}${this.refusal ? html`<p class="draw-unfinished">Finish the body to see it move.</p>` : nothing}</div>
      <div class="row draw-actions optional">
        ${action("Share", () => showLink(this))}
        ${action("Race", () => askForRival(this.#lastRival, (link) => this.#race(link, false)))}
        ${action("Video", video)} ${action("Open in the Lab", lab)}
      </div>
      ${this.#aside?.race ? this.#result(this.#aside.race) : this.#progress()}`;
  }

  #progress() {
    const [training, { task, brain, seed = 1, many_gaits: many }] = [this.#training, this.creature];
    const forget = () => this.drawing.edit({ brain: "", seed: seed + 1 });
    /** @param {{id: number}} cell */
    const onPick = ({ id }) => this.attempt(() => this.#pickGait(id));
    return html`<div class="row optional">
        ${choice("What to look for", STRATEGIES, many ? "many" : "best", (chosen) => this.drawing.switchTo({ many_gaits: chosen === "many" }))}
        <span class="end">${button("New brain", forget, { icon: "dice", once: true, disabled: !brain })}</span>
      </div>
      <div class="optional">${many ? gaitMap(task, training?.map, { picked: this.#gait?.id, onPick }) : progressChart(task, training?.session?.history)}</div>`;
  }

  /** @param {Race} race */
  #result(race) {
    return raceResult(race, {
      hasBrain: Boolean(this.creature.brain),
      onCourse: (isAway) => this.attempt(() => this.#race(race.link, isAway)),
      onEnd: () => this.#show(),
    });
  }
}
