/** The race pane: kept individuals side by side, on one episode and one clock. */
import { guard } from "lit-html/directives/guard.js";
import {
  button,
  colour,
  font,
  frameCount,
  highestFirst,
  html,
  loadPainter,
  nothing,
  number,
} from "../../kit/index.js";
import { crossButton, empty, stepper, subheading } from "../parts/controls.js";
import { capitalised, nameOf } from "../parts/words.js";
import { Query } from "../query.js";

/**
 * @typedef {import("../../views/player.js").Painter} Painter
 * @typedef {{name: string, replay: any, painter: Painter}} Lane
 */

const FIRST_RACERS = 4;
const GAP_PIXELS = 6;
/** A specimen ends in a checksum, which tells it from another that once had its name. */
const CHECKSUM_BYTES = 4;

/** @param {number} place */
const letter = (place) => String.fromCharCode("A".charCodeAt(0) + place);

/** A painter for the player, which gives each lane a tile of the picture. */
class Track {
  #tile = { width: 0, height: 0 };

  /** @param {Lane[]} lanes */
  constructor(lanes) {
    this.lanes = lanes;
    this.columns = Math.ceil(Math.sqrt(lanes.length));
    this.rows = Math.ceil(lanes.length / this.columns);
    this.aspect = (Math.min(lanes[0].painter.aspect ?? 1.2, 2) * this.columns) / this.rows;
    this.longest = lanes
      .map(({ replay }) => replay)
      .reduce((a, b) => (frameCount(b) > frameCount(a) ? b : a));
  }

  /** @type {Painter["draw"]} */
  draw(context, size, _longest, frame) {
    const [across, down] = [(size.width + GAP_PIXELS) / this.columns, (size.height + GAP_PIXELS) / this.rows];
    const tile = { width: across - GAP_PIXELS, height: down - GAP_PIXELS };
    // A painter may tell a resize by the size being another object.
    if (tile.width !== this.#tile.width || tile.height !== this.#tile.height) this.#tile = tile;
    context.fillStyle = colour("surface");
    context.fillRect(0, 0, size.width, size.height);
    for (const [place, { replay, painter }] of this.lanes.entries()) {
      const moment = Math.min(
        frameCount(replay) - 1,
        (frame * this.longest.seconds_per_frame) / replay.seconds_per_frame,
      );
      const status = Object.entries(painter.status?.(replay, Math.floor(moment)) ?? {});
      context.save();
      context.translate(across * (place % this.columns), down * Math.floor(place / this.columns));
      context.beginPath();
      context.roundRect(0, 0, tile.width, tile.height, 10);
      context.fillStyle = colour("sky");
      context.fill();
      context.clip();
      context.save();
      painter.draw(context, this.#tile, replay, moment);
      context.restore();
      Object.assign(context, { font: font(13, 700), fillStyle: colour("ink") });
      context.fillText(letter(place), 10, 20);
      context.font = font(12);
      context.fillText(
        status
          .map(([label, value]) => `${label} ${typeof value === "number" ? number(value) : value}`)
          .join(" · "),
        28,
        20,
      );
      context.restore();
    }
  }
}

export class Race {
  episode = 0;
  /** @type {Map<string, boolean>} Those that the person has entered or withdrawn, by name. */
  #entered = new Map();
  #lab;
  #heat;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#heat = new Query(lab.update);
  }

  view() {
    const lab = this.#lab;
    const { info, session } = lab;
    const stored = lab.stored("specimen");
    /** @type {{name: string, value: Uint8Array}[]} */
    const kept = stored.value ?? [];
    const racers = kept.filter(({ name }, place) => this.#entered.get(name) ?? place < FIRST_RACERS);
    const keepChampion = async () => {
      const { id, generation } = await session.champion(lab.focus.pinned);
      this.#entered.set(
        await lab.keep(`${info.name}: champion ${nameOf(id)}`, await session.specimen(generation)),
        true,
      );
    };
    /** @param {typeof kept[0]} one */
    const item = (one) => {
      const enter = () => {
        this.#entered.set(one.name, !racers.includes(one));
        lab.update();
      };
      return html`<li>
        <label><input type="checkbox" .checked=${racers.includes(one)} @change=${enter}> ${one.name}</label>
        <button class="quiet" @click=${() => lab.focus.pick({ specimen: one.value })}>Inspect</button>
        ${crossButton(`Delete ${one.name}`, () => lab.attempt(() => lab.discard("specimen", one)))}
      </li>`;
    };
    return html`${racers.length ? this.#race(racers) : nothing}
      ${subheading(
        "Kept individuals",
        button("Keep the champion", () => lab.attempt(keepChampion), {
          disabled: !info.generation,
          once: true,
        }),
      )}
      ${stored.status()}
      ${kept.length ? html`<ul class="lab-list">${kept.map(item)}</ul>` : empty("Keep some individuals, from any generation or any run of this world, and they race here on one episode.")}`;
  }

  /** @param {{name: string, value: Uint8Array}[]} racers */
  #race(racers) {
    const lab = this.#lab;
    const { episode } = this;
    const heat = this.#heat.ask(
      [racers.map(({ name, value }) => [name, ...value.slice(-CHECKSUM_BYTES)]), episode],
      async () => {
        const { replays, differences } = await lab.engine.race(
          racers.map(({ value }) => value),
          episode,
        );
        const lanes = racers.map(async ({ name }, place) => ({
          name,
          replay: replays[place],
          painter: await loadPainter(replays[place].world),
        }));
        return { track: new Track(await Promise.all(lanes)), differences };
      },
    );
    const episodes = stepper(
      "episode of the race",
      `Episode ${episode + 1}`,
      (by) => lab.set(this, { episode: episode + by }),
      { first: !episode, last: false },
    );
    return html`${subheading("One episode for all", episodes)}${this.#heat.status()}
      ${guard([heat], () => heat && this.#results(heat))}`;
  }

  /** @param {{track: Track, differences: string[]}} heat */
  #results({ track, differences }) {
    const measures = ["fitness", ...this.#lab.world.measures.slice(0, 1)];
    const finishers = [...track.lanes.entries()].sort(([, a], [, b]) =>
      highestFirst(a.replay.scores.fitness, b.replay.scores.fitness),
    );
    /** @param {[number, Lane]} finisher */
    const row = ([place, { name, replay }]) =>
      html`<tr><th scope="row"><b>${letter(place)}</b> ${name}</th>${measures.map((key) => html`<td class="number">${number(replay.scores[key])}</td>`)}</tr>`;
    const show = { world: "", replay: track.longest, options: { label: "The race" } };
    return html`<ui-player .painter=${track} .show=${show}></ui-player>
      ${differences.length ? html`<p class="notice lab-note">Each plays under its own settings, and these differ: ${differences.join(", ")}.</p>` : nothing}
      <table class="lab-table lab-results">
        <thead><tr><th scope="col">At the finish</th>${measures.map((key) => html`<th scope="col" class="number">${capitalised(key)}</th>`)}</tr></thead>
        <tbody>${finishers.map(row)}</tbody>
      </table>`;
  }
}
