/** The inspector: one individual's replay, with its score, senses and brain at each moment, and its genes. */

import { guard } from "lit-html/directives/guard.js";
import { button, choice, html, legend, nothing, number, player } from "../../kit/index.js";
import { graphOf } from "../../views/graph.js";
import { firing, NETWORK_LEGEND, network, valuesAt } from "../../views/network.js";
import { empty, facts, stepper, subheading } from "../parts/controls.js";
import { askGeneDetails, genesView, tooLargeToDraw } from "../parts/genes.js";
import { recordVideo, showLink } from "../parts/sharing.js";
import { capitalised, nameOf, score } from "../parts/words.js";
import { Query } from "../query.js";

/** @typedef {import("../focus.js").Subject} Subject */

const PARTS = { score: "Score", senses: "Senses", brain: "Brain", genes: "Genes" };
const PORT_PIXELS = 12;

export class Inspector {
  part = "score";
  #lab;
  #geneDetails;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#geneDetails = new Query(lab.update);
  }

  get #player() {
    return /** @type {import("../../views/player.js").Player | null} */ (
      document.querySelector(".lab-subject ui-player")
    );
  }

  view() {
    const lab = this.#lab;
    const { focus } = lab;
    const subject = focus.askSubject();
    const back = html`<button class="quiet" ?hidden=${!focus.picked} @click=${() => focus.pick()}>
      ${lab.info.generation ? "Back to the champion" : "Close"}</button>`;
    const head = html`${subheading(subject?.title ?? "Individual", back)}${focus.subject.status()}`;
    if (!subject) return [head, focus.subject.busy ? empty("Playing its episode…") : nothing];
    const { replay } = subject;
    if (!replay) return [head, this.#withoutReplay(subject)];
    const refresh = () =>
      /** @type {import("../parts/controls.js").Live | null} */ (
        document.querySelector(".lab-subject lab-live")
      )?.refresh();
    return html`${head}
      <div class="stack lab-subject" aria-busy=${focus.subject.busy}>
        ${this.#facts(subject)} ${this.#actions(subject)}
        ${player(replay.world, replay, {
          label: `A replay of ${subject.title}`,
          paused: (lab.flatOut && lab.running) || Boolean(lab.dialog),
          onFrame: refresh,
          onEnd: () => focus.replayHasEnded(),
        })}
        ${replay.note ? html`<p class="notice">${replay.note}</p>` : nothing}
        ${subject.caveat ? html`<p class="notice lab-note">${subject.caveat}</p>` : nothing}
        ${this.#episodes(subject)}
        ${choice("What to show", PARTS, this.part, (part) => lab.set(this, { part }))}
        ${
          this.part === "genes"
            ? [
                genesView(subject.detail, askGeneDetails(lab, this.#geneDetails, subject)),
                this.#geneDetails.status(),
              ]
            : html`<lab-live class="stack" .view=${() => this.#moment(subject)}></lab-live>`
        }
      </div>`;
  }

  /** @param {Subject} subject */
  #withoutReplay(subject) {
    const { network: flat, ports } = subject.detail;
    const brain = () => [network(graphOf(flat, ports), { height: 280 }), legend(NETWORK_LEGEND)];
    return html`<div class="stack lab-subject">${this.#facts(subject)} ${this.#actions(subject)}
      ${guard([flat], () => tooLargeToDraw(flat) ?? brain())}
      <p class="help">This is its brain. A replay needs the run’s code.</p></div>`;
  }

  /** @param {Subject} subject */
  #episodes({ episodes, wasScored }) {
    const { focus, info } = this.#lab;
    const { episode } = focus;
    if (info.lasting)
      return episodes
        ? html`<p class="help">How its life goes on, in the world's next generation.</p>`
        : html`<p class="help">In a small trial arena.</p>`;
    // A world without luck has only one episode.
    if (!info.settings.some(({ key }) => key === "episodes.count")) return nothing;
    const text = episodes ? `Episode ${episode + 1} of ${episodes}` : `Episode ${episode + 1}`;
    const ends = { first: episode === 0, last: episode + 1 === episodes };
    return html`<div class="row lab-episodes">
      ${stepper("episode", text, (by) => this.#lab.set(focus, { episode: episode + by }), ends)}
      <span class="help end">${wasScored ? "as selection saw it" : "unseen by selection"}</span>
    </div>`;
  }

  /** @param {Subject} subject */
  #facts({ role, detail, member, scores, generation }) {
    if (role === "newborn")
      return html`<p class="help">This is where evolution starts. Champions take its place as they come.</p>`;
    if (!generation) return nothing;
    const speciated = this.#lab.session.history.some(({ species }) => species > 1);
    return facts([
      html`Fitness <b>${score(scores?.fitness)}</b>`,
      member && `rank ${number(member.rank, 0)} of ${number(member.among, 0)}`,
      role === "elite" && (detail.tests > 1 ? `the mean of ${detail.tests} tests` : "tested once"),
      `${role === "champion" ? "scored in" : "in"} generation ${number(generation, 0)}`,
      `age ${generation - detail.born}`,
      detail.family && (detail.name ? "put in by hand" : `descended from ${detail.family}`),
      member && speciated && `species ${this.#lab.info.speciesNames[member.species] ?? member.species}`,
    ]);
  }

  /** @param {Subject} subject */
  #actions(subject) {
    const lab = this.#lab;
    const { engine, session, info } = lab;
    const { detail, generation, role } = subject;
    const keep = async () => {
      const name =
        generation && !detail.name
          ? `${info.name}: ${role === "champion" ? "champion " : ""}${nameOf(detail.id)}`
          : detail.name;
      lab.say(`Kept “${await lab.keep(name, await subject.specimen)}”. Find it under Race and Play god.`);
    };
    const share = async () => {
      const about = html`<p>It holds this individual's genes and its world's settings. Whoever opens it can watch it, race it and breed from it.</p>`;
      showLink(lab, "Share this individual", await engine.linkTo(await subject.specimen), about);
    };
    const cull = async () => {
      await session.cull(detail.id);
      lab.say(`${nameOf(detail.id)} is culled: it will neither live on nor have children.`);
    };
    const isCulled = info.interventions.some(({ id }) => id === detail.id);
    const canCull = generation === info.generation && !lab.running && !isCulled;
    const family = generation ? button("Family tree", () => lab.set(lab, { tab: "family" })) : nothing;
    if (session.lacksCode) return html`<div class="row lab-actions">${family}</div>`;
    const isBuiltIn = lab.worlds.some(({ name }) => name === info.world);
    return html`<div class="row lab-actions">
      ${family}
      ${button("Keep", () => lab.attempt(keep), { once: true })}
      ${isBuiltIn ? button("Link", () => lab.attempt(share), { once: true }) : nothing}
      ${button("Video", () => lab.attempt(() => recordVideo(lab, subject, this.#player?.speed ?? 1)), { once: true })}
      ${role === "member" || role === "elite" ? button(isCulled ? "Culled" : "Cull", () => lab.attempt(cull), { disabled: !canCull, once: true }) : nothing}
    </div>`;
  }

  /** @param {Subject} subject */
  #moment(subject) {
    const { replay, detail } = subject;
    const stage = this.#player;
    const frame = stage?.replay === replay ? Math.floor(stage?.frame ?? 0) : 0;
    if (this.part === "score") return scoreTable(subject, frame);
    if (this.part === "senses") return senses(replay, frame);
    const height = Math.min(
      620,
      Math.max(
        240,
        replay.scene.side
          ? 0
          : PORT_PIXELS * Math.max(detail.network.inputs + 1, detail.network.outputs.length),
      ),
    );
    return (
      tooLargeToDraw(detail.network) ?? html`${firing(replay, frame, { height })}${legend(NETWORK_LEGEND)}`
    );
  }
}

/** Fitness and its terms: so far in this episode, at its end, and over all the episodes. @param {Subject} subject @param {number} frame */
function scoreTable({ replay, scores }, frame) {
  const names = Object.keys(replay.scores);
  /** @param {string} name */
  const soFar = (name) => (replay.frames[name]?.shape.length === 1 ? replay.frames[name][frame] : null);
  /** @type {Record<string, false | undefined | ((name: string) => number | null)>} */
  const offered = {
    "So far": names.some((name) => soFar(name) !== null) && soFar,
    "At the end": (name) => replay.scores[name],
    [replay.scene.diets ? "In the run" : "All episodes"]: scores && ((name) => scores[name]),
  };
  const columns = Object.entries(offered).flatMap(([title, read]) => (read ? { title, read } : []));
  /** @param {string} name */
  const row = (name) =>
    html`<tr><th scope="row">${capitalised(name)}</th>${columns.map(({ read }) => html`<td class="number">${number(read(name), 2)}</td>`)}</tr>`;
  return html`<table class="lab-table">
    <thead><tr><td></td>${columns.map(({ title }) => html`<th scope="col" class="number">${title}</th>`)}</tr></thead>
    <tbody>${names.map(row)}</tbody>
  </table>`;
}

/** What goes into the brain and what comes out, as bars from −1 to 1. @param {any} replay @param {number} frame */
function senses(replay, frame) {
  const { inputs, outputs } = replay.network;
  const values = valuesAt(replay, frame) ?? [];
  /** @param {number} port @param {number} slot */
  const bar = (port, slot) => {
    const value = values[slot];
    const reach = 50 * Math.min(1, Math.abs(value) || 0);
    const style = `width: ${reach}%; left: ${value < 0 ? 50 - reach : 50}%; background: var(--${value < 0 ? "negative" : "positive"})`;
    return html`<li><span>${replay.ports[port]}</span><i><i style=${style}></i></i><b>${number(value, 2)}</b></li>`;
  };
  return html`<h3>Senses</h3>
    <ul class="lab-bars">${Array.from({ length: inputs }, (_, port) => bar(port, port))}</ul>
    <h3>Actions</h3>
    <ul class="lab-bars">${Array.from(outputs, (slot, place) => bar(inputs + place, Number(slot)))}</ul>`;
}
