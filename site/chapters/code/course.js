/** <evo-code-course>: the exercises of evolarium.course, each with its editor and its Check. */

import { codeEditor, codeOutput, faultNotice } from "../../kit/code-editor.js";
import { fileButton, readCode } from "../../kit/files.js";
import { button, download, html, nothing, Widget } from "../../kit/index.js";
import { storageProblem, undoNotice } from "../../kit/stored-list.js";
import { InputError, PythonStopped } from "../../runtime/python.js";
import { Drafts } from "./parts/drafts.js";
import { results, stopButton } from "./parts/results.js";
import { Runner } from "./parts/runner.js";

/**
 * @typedef {{id: string, title: string, task: string, start: string, needs: string[]}} Exercise
 * @typedef {import("../../runtime/python.js").Fault & {exercise: string}} Failure With the exercise whose answer has its line.
 * @typedef {{text: string, starts: Record<string, number>, settings: Record<string, unknown>, generations: number}} Program
 */

/** As in evolarium.course. */
const FILE = "answers.py";

export default class extends Widget {
  static heading = "Build NEAT";
  static styles = ["chapters/code/styles.css", "kit/styles/stored.css"];
  /** @type {typeof Widget.inputs} */
  static inputs = { exercise: { value: "nudge" } };

  /** @type {Exercise[]} */
  #exercises = [];
  #answers = new Drafts("course");
  #runner = new Runner(() => {
    this.state = this.#runner.busy ? "running" : "ready";
    if (this.#wantsToWatch && this.#runner.phase === "running" && this.#runner.champion) {
      this.#wantsToWatch = false;
      this.#reveal(".own-results > *");
    }
  });
  /** @type {{of: string, praise?: string, note?: string, failure?: Failure} | undefined} What came of the last Check, evolution or file. */
  #outcome;
  /** @type {Program | undefined} All the answers as one file, as they last ran. */
  #program;
  /** @type {Drafts["shown"] | undefined} What Undo brings back. */
  #replaced;
  #isChecking = false;
  /** Until the snake has been brought into view. */
  #wantsToWatch = false;

  /** Only Check needs a Python. */
  connect() {
    return undefined;
  }

  async setup() {
    const response = await fetch(new URL("course.json", import.meta.url)).catch(() => undefined);
    if (!response?.ok)
      throw new PythonStopped("The course did not load. Check the connection and try again.");
    this.#exercises = await response.json();
    this.#answers.store.addEventListener("change", () => this.update());
    await this.#answers.load("course", {});
  }

  async compute() {
    if (!this.#exercise)
      throw new InputError(
        `exercise must be one of ${this.#exercises.map(({ id }) => id).join(", ")}.`,
        "exercise",
      );
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#runner.code.stop();
  }

  get #exercise() {
    return /** @type {Exercise} */ (this.#exercises.find(({ id }) => id === this.values.exercise));
  }

  /** Scroll as little as it takes, once the page has been drawn. @param {string} selector */
  #reveal(selector) {
    requestAnimationFrame(() => this.querySelector(selector)?.scrollIntoView({ block: "nearest" }));
  }

  /** For a button under the editor, from where the next task may be out of sight. @param {string} exercise */
  async #goTo(exercise) {
    await this.set({ exercise });
    /** @type {HTMLElement | null} */ (this.querySelector(".course-sides h3"))?.focus({
      preventScroll: true,
    });
    this.#reveal(".course-sides > :first-child");
  }

  /** The source of each exercise, by id. */
  get #sources() {
    return Object.fromEntries(
      this.#exercises.map(({ id, start }) => [id, this.#answers.shown[id]?.text ?? start]),
    );
  }

  /** @param {string} id @param {string} text @param {string} [from] */
  #write(id, text, from = this.#answers.shown[id]?.from) {
    this.#answers.edit(id, { text, from, hasPassed: false });
    for (const user of this.#exercises.filter(({ needs }) => needs.includes(id))) {
      const answer = this.#answers.shown[user.id];
      if (answer?.hasPassed) this.#answers.edit(user.id, { ...answer, hasPassed: false });
    }
    this.#outcome = undefined;
    this.update();
  }

  /** Put other code in place of some answers, and offer to undo that. @param {Record<string, string>} sources @param {string} from */
  #replace(sources, from) {
    this.#replaced = { ...this.#answers.shown };
    for (const { id } of this.#exercises) if (id in sources) this.#write(id, `${sources[id]}`, from);
  }

  #undo() {
    for (const { id, start } of this.#exercises) {
      const { text = start, from, hasPassed } = this.#replaced?.[id] ?? {};
      if (this.#answers.shown[id]) this.#answers.edit(id, { text, from, hasPassed });
    }
    this.#replaced = undefined;
    this.update();
  }

  /** A line of the one file that has all the answers, as a line of its answer. @param {Exercise} exercise */
  #failure({ id, needs }) {
    const { fault } = this.#runner;
    if (!fault?.cause) return undefined;
    const { line } = fault;
    const starts = Object.entries((needs.length && this.#program?.starts) || {});
    const [exercise, start] = starts.findLast(([, start]) => line && start < line) ?? [id, 0];
    return { ...fault, exercise, line: line && line - start };
  }

  async #check() {
    if (this.#runner.busy) return;
    const [exercise, answers] = [this.#exercise, this.#sources];
    const { id, needs } = exercise;
    [this.#outcome, this.#replaced, this.#isChecking] = [undefined, undefined, true];
    const verdict = await this.#runner.use(async (sandbox) => {
      if (needs.length) this.#program = await sandbox.call("own.course.program", { answers });
      return sandbox.call("own.course.check", { id, answers });
    });
    this.#isChecking = false;
    const cause = `${verdict?.message}`;
    if (!verdict) this.#outcome = { of: id, failure: this.#failure(exercise) };
    else if (verdict.passed) this.#outcome = { of: id, praise: cause };
    else
      this.#outcome = {
        of: id,
        failure: { file: FILE, cause, line: verdict.line, exercise: verdict.exercise },
      };
    // What was typed meanwhile has not been checked.
    if (verdict && [id, ...needs].every((one) => this.#sources[one] === answers[one]))
      this.#answers.edit(id, { text: answers[id], hasPassed: verdict.passed === true });
    this.update();
    if (this.onScreen) this.#reveal(".course-verdict");
    if (verdict?.passed && needs.length) await this.#evolve(exercise);
  }

  /** @returns {import("./parts/runner.js").Task} */
  get #task() {
    const { text = "", settings } = this.#program ?? {};
    const name = `Snake with ${FILE}`;
    return { file: { kind: "operators", name: FILE, text }, world: "snake", seed: 1, settings, name };
  }

  /** @param {Exercise} exercise */
  async #evolve(exercise) {
    const program = await this.#runner.use((sandbox) =>
      sandbox.call("own.course.program", { answers: this.#sources }),
    );
    this.#program = program ?? this.#program;
    this.#wantsToWatch = true;
    if (program) await this.#runner.run(this.#task, program.generations);
    const failure = this.#failure(exercise);
    if (failure || !this.#outcome?.praise) this.#outcome = { of: exercise.id, failure };
  }

  /** A call that runs none of the answers. @param {string} name @param {Record<string, unknown>} keywords */
  async #ask(name, keywords) {
    const value = await this.#runner.use((sandbox) => sandbox.call(name, keywords));
    if (value === undefined) throw new InputError(this.#runner.fault?.cause || "It was stopped.");
    return value;
  }

  async #handIn() {
    const text = await this.#ask("own.course.hand_in", { answers: this.#sources });
    download(new Blob([text], { type: "text/x-python" }), FILE.slice(0, -3), "py");
  }

  /** @param {File} file */
  async #open(file) {
    const text = await readCode(file);
    const opened = await this.#ask("own.course.answers_in", { text, name: file.name });
    /** @type {Record<string, string>} */
    const changed = {};
    // The file does not keep the blank lines that end an answer.
    for (const { id, start } of this.#exercises.filter(({ id }) => id in opened)) {
      const answer = `${opened[id]}`;
      const isLike = (/** @type {string} */ other) => other.trimEnd() === answer.trimEnd();
      if (!isLike(this.#sources[id])) changed[id] = isLike(start) ? start : answer;
    }
    if (Object.keys(changed).length) this.#replace(changed, "a file");
    else
      this.#outcome = { of: this.#exercise.id, note: `${file.name} has the answers that are already here.` };
  }

  view() {
    const exercise = this.#exercise;
    const { id, title, task, needs } = exercise;
    const link = new URL(`${document.body.dataset.root}code/?course.exercise=${id}#course`, location.href);
    const { busy } = this.#runner;
    const passed = this.#exercises.filter(({ id }) => this.#answers.shown[id]?.hasPassed).length;
    const hasRun = needs.length && (this.#runner.session || (busy && !this.#isChecking));
    return html`<nav class="course-steps optional" aria-label="Exercises">${this.#exercises.map((one, place) => this.#step(one, place))}</nav>
      <div class="stack course-work"><div class="course-sides">
        <div class="stack">
          <h3 tabindex="-1">${this.#exercises.indexOf(exercise) + 1}. ${title}</h3>
          <p class="course-task" data-picture>${task}</p>
          <p class="help optional"><a href=${link.href} target="_blank">A link to this exercise</a></p>
        </div>
        <div class="stack">${this.#writing(exercise)}</div>
      </div>
      ${hasRun ? html`<div class="stack course-run">${results(this, this.#runner, this.#task)}</div>` : nothing}</div>
      <div class="row course-foot optional">
        <span class="muted">${passed} of ${this.#exercises.length} passed. Your answers are kept in this browser.</span>
        <span class="row end">
          ${busy ? html`<button disabled>Open answers</button>` : fileButton("Open answers", (file) => this.attempt(() => this.#open(file)))}
          ${button("Save to hand in", () => this.attempt(() => this.#handIn()), { once: true, disabled: busy })}
        </span>
      </div>`;
  }

  /** @param {Exercise} exercise @param {number} place */
  #step({ id, title }, place) {
    const hasPassed = Boolean(this.#answers.shown[id]?.hasPassed);
    return html`<button type="button" aria-current=${id === this.values.exercise} ?data-passed=${hasPassed}
      aria-label="${place + 1} ${title}${hasPassed ? ", passed" : ""}" @click=${() => this.set({ exercise: id })}><b>${place + 1}</b> <span>${title}</span></button>`;
  }

  /** @param {Exercise} exercise */
  #writing(exercise) {
    const { id, start, needs } = exercise;
    const [{ busy, code }, text] = [this.#runner, this.#sources[id]];
    const check = () => this.attempt(() => this.#check());
    const { failure } = this.#outcome ?? {};
    const editor = codeEditor({
      label: "Your answer",
      text,
      fault: failure?.exercise === id ? failure : undefined,
      onInput: (text) => {
        this.#replaced = undefined;
        this.#write(id, text);
      },
      onRun: check,
    });
    const from = this.#answers.shown[id]?.from;
    return html`${from ? html`<p class="code-warning">This answer came from ${from}. It runs, in a sandbox, when you press Check.</p>` : nothing}
      ${editor}
      <div class="row">
        ${button("Check", check, { icon: "play", primary: true, disabled: busy })}
        ${needs.length ? button("Watch it evolve", () => this.attempt(() => this.#evolve(exercise)), { disabled: busy }) : nothing}
        ${stopButton(busy, () => this.#runner.stop())}
        <span class="end">${button("Start again", () => this.#replace({ [id]: start }, ""), { disabled: text === start })}</span>
      </div>
      ${storageProblem(this.#answers.store, "Your answers are not saved. Press Save to hand in before you leave.")}
      ${this.#replaced ? undoNotice("Your code was replaced.", () => this.#undo()) : nothing}
      <div class="course-verdict" aria-live="polite">${this.#isChecking ? this.#waiting(needs.length > 0) : this.#verdict(exercise)}</div>
      ${codeOutput(code.sandbox)}`;
  }

  /** @param {boolean} isLong */
  #waiting(isLong) {
    const isReady = this.#runner.code.sandbox?.progress.stage === "ready";
    const checking = isLong ? "Checking. This evolves snakes, which can take a minute." : "Checking…";
    return html`<p class="muted">${isReady ? checking : "Starting a sandbox for your code…"}</p>`;
  }

  /** @param {Exercise} exercise */
  #verdict(exercise) {
    const { of, praise, note, failure } = this.#outcome ?? {};
    if (note && of === exercise.id) return html`<p class="muted">${note}</p>`;
    if (praise && of === exercise.id) {
      const next = this.#exercises[this.#exercises.indexOf(exercise) + 1];
      const onward =
        next && html`<span class="optional">${button("Next exercise", () => this.#goTo(next.id))}</span>`;
      return html`<p class="notice course-passed"><span><b>Passed.</b> ${praise}</span>${onward}</p>`;
    }
    if (!failure || ![of, failure.exercise].includes(exercise.id)) return nothing;
    const [cause, ...example] = failure.cause.split("\n");
    const home = this.#exercises.find(({ id }) => id === failure.exercise && id !== exercise.id);
    return html`<div class="stack">
      ${faultNotice({ ...failure, cause, line: home ? null : failure.line })}
      ${example.length ? html`<pre class="code-printed course-example" tabindex="0" aria-label="An example">${example.join("\n")}</pre>` : nothing}
      ${home ? html`<p>${button(`Go to “${home.title}”`, () => this.#goTo(home.id))}</p>` : nothing}
    </div>`;
  }
}
