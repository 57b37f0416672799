/** The address is always a link to the open run. Its stored id and its goal are in the tab's history, where a reload finds them. */
import { number } from "../kit/index.js";
import { latest } from "../kit/latest.js";
import { OWN_RUN, receiveRun } from "../runtime/handover.js";
import { readTab, writeTab } from "../runtime/storage/tab.js";

const GOAL_KEY = "lab-goal";

/** The tab's own copy of the goal, for a reload that comes without its state. @param {string} link */
function goalInTab(link) {
  const { fragment, goal } = readTab(GOAL_KEY) ?? {};
  // JSON writes a target of Infinity as null.
  return fragment === link && goal && { ...goal, target: goal.target ?? Number.POSITIVE_INFINITY };
}

export class Address {
  #lab;
  #title = document.title;
  /** The state of the run that the address was last written for. */
  #moment = "";
  /** @type {string | undefined} The fragment that was last followed to its end, or written. */
  #settled;

  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  /** Open what the address stands for. */
  arrive = latest(async () => {
    const lab = this.#lab;
    const [link, before] = [location.hash, lab.session];
    const goal = history.state ? history.state.goal : !before && goalInTab(link);
    const id = history.state?.run;
    this.#settled = undefined;
    if (!id || id !== before?.id) await this.#open(id, link);
    if (goal && lab.session !== before) lab.session.resume(goal);
    this.#settled = link;
    this.#moment = "";
    if (lab.session) this.keep();
  });

  /** @param {string | undefined} id @param {string} link */
  async #open(id, link) {
    const lab = this.#lab;
    const figure = new URLSearchParams(location.search).get("figure");
    if (figure) history.replaceState(history.state, "", location.pathname + link);
    // A figure in another site has storage of its own. Its link then brings the run to the same generation.
    if (figure && !id && (await lab.copyFromFigure(figure).catch(() => false))) return;
    // No link holds a person's code, so an editor in such a frame hands its run over.
    if (figure && !id && link === OWN_RUN)
      return lab.attempt(async () => lab.import(...(await receiveRun())));
    if (id) await lab.attempt(() => lab.open(id));
    const loss = id && lab.toast?.failed && lab.toast.text;
    // A fragment with no value is a place on the page, such as the skip link's.
    if (link.includes("=") && (!id || loss)) await lab.attempt(() => lab.follow(link));
    if (loss && !lab.toast?.failed) lab.say(`${loss} It is evolving again from its link.`);
  }

  /** While a run goes on, this writes only once for each save. */
  keep() {
    const { session, running } = this.#lab;
    const { id, savedAt, info, goal } = session;
    const moment = JSON.stringify([id, savedAt, goal, running || [info.generation, info.changes]]);
    if (moment === this.#moment) return;
    this.#moment = moment;
    document.title = running ? `Generation ${number(info.generation, 0)} · ${this.#title}` : this.#title;
    this.#write(location.hash);
    // The address is a convenience: Share reports whatever stands in the way of a link.
    this.#writeLink().catch(() => {});
  }

  #writeLink = latest(async () => {
    const lab = this.#lab;
    const { session } = lab;
    const { fragment } = session.code ? { fragment: OWN_RUN.slice(1) } : await session.link();
    const showsSpecimen = lab.focus.picked?.specimen && !session.info.generation;
    if (session === lab.session && !showsSpecimen) this.#write(`#${fragment}`);
  });

  /**
   * A pasted link, or Back, changes the address some time before the page hears of it. Such an address stays.
   * @param {string} fragment
   */
  #write(fragment) {
    const { id, savedAt, goal } = this.#lab.session;
    const state = { run: savedAt ? id : null, goal };
    // Safari refuses a page that rewrites its address many times a second.
    const isSame = fragment === location.hash && JSON.stringify(state) === JSON.stringify(history.state);
    if (isSame || location.hash !== this.#settled) return;
    history.replaceState(state, "", fragment);
    writeTab(GOAL_KEY, { fragment, goal });
    this.#settled = location.hash;
  }
}
