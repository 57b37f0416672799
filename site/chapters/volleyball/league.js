/** <evo-volleyball-league>: every shipped champion against every other, and any one of those matches. */

import { html, number, player, Widget } from "../../kit/index.js";
import { fetchShowcase } from "../../runtime/showcase.js";

export default class extends Widget {
  static heading = "The champion and its ancestors";
  static styles = ["chapters/volleyball/styles.css"];
  static sources = ["browser.chapters.volleyball.matches._league", "worlds.volleyball.court.advance"];
  /** @type {typeof Widget.inputs} */
  static inputs = {
    matches: { value: 12, label: "Matches", min: 1, max: 200, step: 1, log: true, help: "For each pair." },
    right: { value: 0, min: 0, step: 1 },
    left: { value: 0, min: 0, step: 1 },
  };

  /** @type {Uint8Array | undefined} */
  showcase;

  async setup() {
    this.showcase = await fetchShowcase("volleyball");
  }

  async compute() {
    const [{ showcase }, { matches, right, left }] = [this, this.values];
    const table = await this.call("chapters.volleyball.matches.league", { showcase, matches });
    return { ...table, ...(await this.call("chapters.volleyball.matches.duel", { showcase, right, left })) };
  }

  view() {
    /** @type {{generations: number[], points: number[][], right: number, left: number, replay: any}} */
    const { generations, points, right, left, replay } = this.result;
    /** @param {number} row @param {number} column */
    const cell = (row, column) => {
      const [mean, pair] = [points[row][column], { right: generations[row], left: generations[column] }];
      const tint = `--key: var(--${mean < 0 ? "negative" : "positive"}); --share: ${Math.abs(mean) / replay.scene.lives}`;
      const text = row === column ? "·" : `${mean > 0 ? "+" : ""}${number(mean, 1)}`;
      return html`<td><button style=${tint} aria-pressed=${pair.right === right && pair.left === left}
        aria-label="Watch ${pair.right} against ${pair.left}: ${text}" @click=${() => this.set(pair)}>${text}</button></td>`;
    };
    return html`<div class="split">
      ${player("volleyball", replay, {
        label: `Generation ${right}, on the right, plays generation ${left}`,
        status: { "Left: generation": String(left), "Right: generation": String(right) },
      })}
      <div class="stack">
        <table class="league">
          <caption>Mean score of the row's generation against the column's</caption>
          <tr><td></td>${generations.map((generation) => html`<th scope="col">${generation}</th>`)}</tr>
          ${generations.map(
            (generation, row) =>
              html`<tr><th scope="row">${generation}</th>${generations.map((_, column) => cell(row, column))}</tr>`,
          )}
        </table>
        ${this.controls()}
      </div>
    </div>`;
  }
}
