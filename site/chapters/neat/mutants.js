/** Ten mutants of the hand design play a few games each, and are ranked. */
import { button, html, nothing, number, player } from "../../kit/index.js";
import { summary } from "./mutation.js";
import { chance, Figure, SEED } from "./parts/base.js";

/** With more games than this, only their mean is written. */
const MOST_LISTED = 5;

export default class extends Figure {
  static heading = "Ten mutants, ranked";
  static sources = [
    "browser.chapters.neat.mutants.rank",
    "evolution.selection.ranking",
    "worlds.snake.games.play",
  ];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    games: {
      value: 5,
      label: "Games each",
      min: 1,
      max: 100,
      step: 1,
      log: true,
      help: "All play the same ones.",
    },
    chance: chance(
      0.04,
      "Mutation",
      "For each link: the chance of a new weight. A split or a switch is a quarter as likely. All get a new link.",
    ),
    check: { value: false },
    rank: { value: 1, min: 1, max: 10, step: 1 },
    seed: SEED,
  };

  async compute() {
    const { rank, ...rest } = this.values;
    const result = await this.call("chapters.neat.mutants.rank", rest);
    const watched = { chance: rest.chance, seed: rest.seed, place: result.mutants[rank - 1].place };
    const replayKey = JSON.stringify(watched);
    const replay =
      replayKey === this.result?.replayKey
        ? this.result.replay
        : await this.call("chapters.neat.mutants.watch", watched);
    return { ...result, replayKey, replay, rank };
  }

  view() {
    const { mutants, parent, games, replay, rank } = this.result;
    const checked = parent.checked !== null;
    const top = Math.max(...[parent, ...mutants].map(({ fitness }) => fitness));
    /** @param {any} one */
    const scores = (one) =>
      html`<td class="played">${one.lengths.length > MOST_LISTED ? "…" : one.lengths.map((/** @type {number} */ length) => html`<span>${length}</span> `)}</td>
        <td class="fitness" style="--share: ${one.fitness / top}">${number(one.fitness, 1)}</td>
        ${checked ? html`<td class="number key" style="--key: var(--unseen)">${number(one.checked, 1)}</td>` : nothing}`;
    /** @param {any} one @param {number} place */
    const row = (one, place) =>
      html`<tr><th scope="row"><button aria-label="Watch the mutant ranked ${place + 1}" title=${summary(one.steps)}
        aria-pressed=${place + 1 === rank} @click=${() => this.set({ rank: place + 1 })}>${place + 1}</button></th>${scores(one)}</tr>`;
    return html`<div class="row">
        ${this.dice("Ten more", { primary: true })}
        ${button(`Check on ${games} other games`, () => this.set({ check: !this.values.check }), { pressed: this.values.check })}
      </div>
      <div class="split">
        <table class="ranking" data-picture>
          <thead><tr><th>Rank</th><th>Games</th><th>Fitness</th>${checked ? html`<th class="number">Check</th>` : nothing}</tr></thead>
          <tbody>${mutants.map(row)}</tbody>
          <tfoot><tr><th scope="row">Parent</th>${scores(parent)}</tr></tfoot>
        </table>
        <div class="stack">
          ${player("snake", replay, { label: `The first game of the mutant ranked ${rank}`, status: { Rank: rank } })}
          <p class="help">This mutant: ${summary(mutants[rank - 1].steps)}.</p>
        </div>
      </div>
      ${this.controls()}`;
  }
}
