/** The first pane: before the start, the worlds; after it, a chart and one generation's grid or map. */

import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import {
  button,
  choice,
  colour,
  counted,
  field,
  fitnessChart,
  highestFirst,
  html,
  loadPainter,
  nothing,
  number,
  thumbnail,
} from "../../kit/index.js";
import { PHASES, phaseList } from "../../kit/phases.js";
import { graphOf, layOut } from "../../views/graph.js";
import { eliteMap } from "../../views/map.js";
import { empty, stepper } from "../parts/controls.js";
import { grid } from "../parts/grid.js";
import { chartOptions, livingChart } from "./charts.js";

const MOST_LINKS_DRAWN = 60;

export class Population {
  order = "fitness";
  /** For a run that has a map. */
  showing = "map";
  /** @type {string | undefined} */
  pictured;
  /** @type {number | undefined} Where the slider is while it is held. */
  sliding;
  #lab;
  #welcome;
  /** What the Generation box shows when no generation has been chosen. */
  #latest = 0;
  /** @type {{from: any[], order: string, members: any[]} | undefined} */
  #sorted;
  #bookmark = { top: 0, cursor: 0 };
  #pictureCache = { source: "", pictures: new Map() };

  /** @param {import("../lab.js").Lab} lab @param {() => unknown} welcome Shown before the start. */
  constructor(lab, welcome) {
    this.#lab = lab;
    this.#welcome = welcome;
  }

  view() {
    const lab = this.#lab;
    const { focus, info, session } = lab;
    const phase = focus.phase;
    if (!info.generation && !phase)
      return session.code ? empty("Press Run to evolve with this code again.") : this.#welcome();
    const hasMap = !phase && "cells" in (session.history.at(-1) ?? {});
    const showsMap = hasMap && this.showing === "map";
    const map = showsMap ? focus.askMap() : undefined;
    const shown = showsMap ? undefined : (phase ?? focus.askPopulation());
    const size = { height: 170, xLabel: undefined };
    return html`${info.lasting ? livingChart(lab, size) : fitnessChart(/** @type {any[]} */ (session.history), { ...chartOptions(lab), ...size })}
      ${phase ? this.#phases(phase.phase, phase.generation) : [this.#timeline((map ?? shown)?.generation), (showsMap ? focus.map : focus.population).status()]}
      ${hasMap ? html`<div class="row">${choice("Who to show", { map: "The map", generation: "This generation" }, this.showing, (showing) => lab.set(this, { showing }))}</div>` : nothing}
      ${map ? this.#map(map) : nothing}
      ${shown ? this.#grid(shown, Boolean(phase)) : nothing}`;
  }

  /** @param {import("../../views/map.js").Grid} map */
  #map(map) {
    const { focus } = this.#lab;
    return html`${eliteMap(map, {
      picked: focus.picked?.id,
      onPick: ({ id }) => focus.pick({ generation: map.generation, id, isElite: true }),
    })}
      <p class="help">Each cell holds the fittest so far that behaves that way, and ★ the fittest of all. Click one to open it.</p>`;
  }

  /** @param {import("../../kit/phases.js").Phase} current @param {number} generation */
  #phases(current, generation) {
    return html`<div class="panel stack lab-phases" role="status">
      <div class="row">${phaseList(current)}<span class="end muted">Generation ${generation}</span></div>
      <p>${PHASES[current]}</p>
    </div>`;
  }

  /** @param {number} [shown] The generation in the grid. */
  #timeline(shown) {
    const lab = this.#lab;
    const { focus, info } = lab;
    // The box is left alone while it has the focus, however the run moves on.
    if (!document.activeElement?.matches("[name=generation]")) this.#latest = shown ?? info.generation;
    const generation = this.sliding ?? focus.pinned ?? this.#latest;
    /** @param {{target: HTMLInputElement}} event */
    const slide = ({ target }) => lab.set(this, { sliding: target.valueAsNumber });
    /** @param {string} text */
    const go = async (text) =>
      focus.go(await lab.call("fields.number", { text, low: 1, high: lab.info.generation, whole: true }));
    const release = () => {
      focus.go(this.sliding ?? generation);
      this.sliding = undefined;
    };
    const box = field({
      label: "Generation",
      name: "generation",
      value: generation,
      bare: true,
      onChange: go,
    });
    const ends = { first: generation <= 1, last: generation >= info.generation };
    return html`<div class="row lab-timeline" @focusout=${lab.updateSoon}>
      <b aria-hidden="true">Generation</b>
      ${stepper("generation", box, (by) => focus.go(generation + by), ends)}
      <input type="range" aria-label="Generation, slider" min="1" max=${info.generation} .value=${live(String(generation))}
        style="--filled: ${(100 * (generation - 1)) / (info.generation - 1 || 1)}%" @input=${slide} @change=${release}>
      ${button("Latest", () => focus.go(), { pressed: !focus.pinned })}
      ${button("Fork", () => lab.attempt(() => lab.fork(generation)), { once: true, disabled: lab.session.lacksCode })}
    </div>`;
  }

  /** @param {{generation: number, members: any[]}} shown @param {boolean} inPhase */
  #grid({ generation, members: from }, inPhase) {
    const lab = this.#lab;
    const { focus, session, info, world } = lab;
    const species = new Set(from.flatMap((member) => member.species ?? [])).size;
    const invalid = from.filter(({ scores }) => scores && !Number.isFinite(scores.fitness)).length;
    const order = species > 1 && !inPhase ? this.order : "fitness";
    if (this.#sorted?.order !== order) this.#bookmark = { top: 0, cursor: 0 };
    if (this.#sorted?.from !== from || this.#sorted.order !== order)
      this.#sorted = { from, order, members: arranged(from, order) };
    // Layered brains all have one shape, so what they do tells more.
    const isLayered = info.settings.some(({ key, value }) => key === "brain.kind" && value === "layered");
    const pictured = session.lacksCode
      ? "brain"
      : (this.pictured ?? (world.bodies || isLayered ? "world" : "brain"));
    const unscored = generation > info.generation;
    // One that is not born yet may turn out otherwise, if a setting changes first.
    const source = JSON.stringify([session.id, pictured, unscored && generation]);
    if (source !== this.#pictureCache.source) this.#pictureCache = { source, pictures: new Map() };
    /** @param {number[]} ids */
    const pictures = async (ids) => {
      if (pictured === "brain") {
        const details = await Promise.all(ids.map((id) => session.individual(generation, id)));
        return details.map(({ network }) => brainPicture(graphOf(network)));
      }
      const stills = await session.stills(generation, ids, world.bodies ? 0 : 1);
      const painter = await loadPainter(stills[0].world);
      return stills.map((still) => thumbnail(painter, still));
    };
    return html`<div class="row lab-over-grid">
        <span class="muted">${counted(from.length, "individual")}${species > 1 ? `, ${species} species` : ""}${invalid ? `, ${number(invalid, 0)} with an invalid score` : ""}</span>
        <span class="row end">
          ${species > 1 && !inPhase ? choice("Sort by", { fitness: "By fitness", species: "By species" }, order, (order) => lab.set(this, { order })) : nothing}
          ${session.lacksCode ? nothing : choice("Picture", { world: world.bodies ? "Body" : "Ending", brain: "Brain" }, pictured, (pictured) => lab.set(this, { pictured }))}
        </span>
      </div>
      ${keyed(
        order,
        grid({
          members: this.#sorted.members,
          cache: this.#pictureCache.pictures,
          bookmark: this.#bookmark,
          pictures,
          speciated: species > 1,
          speciesNames: info.speciesNames,
          picked: focus.picked?.id,
          champion: info.champion?.id,
          onPick: (id) =>
            unscored
              ? lab.say("It has not played yet. Simulate comes next.")
              : focus.pick({ generation, id }),
        }),
      )}
      <p class="help">Under each picture are rank and fitness${species > 1 ? ", and its species is at the top left" : ""}. ★ is the champion${from.some(({ family }) => family) ? ", and a dashed frame marks one that was put in and its protected family" : ""}. Click one to open it.</p>`;
  }
}

/** Species stand in the order of their fittest members. @param {any[]} members @param {string} order */
function arranged(members, order) {
  const byFitness = members.toSorted((a, b) => highestFirst(a.scores?.fitness, b.scores?.fitness));
  const ranks = new Map(byFitness.map(({ id }, place) => [id, place + 1]));
  const ranked = members.map((member) => ({ ...member, rank: ranks.get(member.id) }));
  if (order === "fitness") return ranked;
  const species = [...new Set(members.map((member) => member.species))];
  const places = new Map(species.map((id, place) => [id, place]));
  return ranked.sort((a, b) => Number(places.get(a.species)) - Number(places.get(b.species)));
}

/** A network too small for names: only its strongest links, and its neurons. @param {import("../../views/graph.js").Graph} graph @returns {import("../../views/canvas.js").Draw} */
function brainPicture({ nodes, links: all }) {
  const links = all.toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, MOST_LINKS_DRAWN);
  return (context, { width, height }) => {
    const margin = 5;
    const graph = { nodes: nodes.map((node) => ({ ...node, name: "" })), links, fleeting: true };
    const { spots } = layOut(graph, { width, height: height - 2 * margin }, () => 0, new Map());
    const fineness = Math.min(1, Math.sqrt(12 / links.length));
    context.translate(0, margin);
    for (const { source, target, weight } of links) {
      context.beginPath();
      for (const spot of [spots.get(source), spots.get(target)]) if (spot) context.lineTo(spot.x, spot.y);
      context.strokeStyle = colour(weight < 0 ? "negative" : "positive", 0.25 + 0.55 * fineness);
      context.lineWidth = fineness * (0.4 + 2 * Math.tanh(Math.abs(weight) / 2));
      context.stroke();
    }
    context.fillStyle = colour("muted");
    for (const { x, y, radius } of spots.values()) {
      context.beginPath();
      context.arc(x, y, 0.7 * Math.min(radius, 3.5), 0, 2 * Math.PI);
      context.fill();
    }
  };
}
