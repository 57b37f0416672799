/** The genes of a NEAT genome as cards: in a row, or lined up with those of other genomes. */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { number } from "./text.js";
import { useStyles } from "./theme.js";

/**
 * @typedef {import("./graph.js").Graph} Graph
 * @typedef {import("./graph.js").Link} Link
 *
 * @typedef {object} Look How one card is shown. It also takes the colour of its link's `mark`.
 * @property {string} [note] A word or two under the weight, such as "new" or "from A".
 * @property {boolean} [faded]
 * @property {boolean} [selected]
 * @property {() => unknown} [onPick] Makes it a button.
 *
 * @typedef {{label: string, colour: string, graph: Graph, look?: (link: Link) => Look}} Row
 */

useStyles("views/brain.css");

/** A weight, with its sign always written. @param {number} weight */
export const signed = (weight) => (weight < 0 ? "" : "+") + number(weight, 2);

/** Light one gene in all the cards and graphs inside the nearest `data-linked`. @param {Element} from @param {number} [id] */
export function lightUp(from, id) {
  const scope = from.closest("[data-linked]");
  for (const card of scope?.querySelectorAll(".gene") ?? [])
    card.toggleAttribute("data-lit", card.getAttribute("data-gene") === String(id));
  for (const view of scope?.querySelectorAll("ui-network") ?? []) Object.assign(view, { lit: id });
}

/** @param {Graph} graph @param {Link} link @param {Look} [look] @param {string} [owner] For its accessible name. */
export function geneCard({ nodes }, link, { note, faded, selected, onPick } = {}, owner = "") {
  const { id, weight, enabled, mark } = link;
  const [from, to] = [link.source, link.target].map((end) => nodes.find((node) => node.id === end)?.name);
  const facts = [`${owner} gene ${id}: ${from} → ${to}`.trim(), signed(weight), note, enabled ? "on" : "off"];
  /** @param {Event} event */
  const light = ({ currentTarget, type }) =>
    lightUp(
      /** @type {Element} */ (currentTarget),
      type === "pointerenter" || type === "focus" ? id : undefined,
    );
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (!onPick || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    onPick();
  };
  const style = `--sign: var(--${weight < 0 ? "negative" : "positive"}); --size: ${Math.tanh(Math.abs(weight))};
    ${mark ? `--mark: var(--${mark})` : ""}`;
  return html`<div class="gene" data-gene=${id} ?data-off=${!enabled} ?data-marked=${mark} ?data-faded=${faded} style=${style}
    role=${onPick ? "button" : "img"} tabindex=${onPick ? 0 : -1} aria-label=${facts.filter(Boolean).join(", ")}
    aria-pressed=${onPick ? Boolean(selected) : nothing} @click=${onPick} @keydown=${press}
    @pointerenter=${light} @pointerleave=${light} @focus=${light} @blur=${light}>
    <span class="gene-id">#${id}</span>
    <span class="gene-ends">${from} → ${to}</span>
    <span class="gene-weight">${signed(weight)}</span>
    ${note ? html`<span class="gene-note">${note}</span>` : nothing}
  </div>`;
}

/** A genome's cards, in order of innovation number. @param {Graph} graph @param {(link: Link) => Look} [look] */
export function geneCards(graph, look) {
  if (!graph.links.length) return html`<p class="muted">No genes: this genome has no links.</p>`;
  /** @param {Link} link */
  const card = (link) => geneCard(graph, link, look?.(link));
  return html`<div class="genes">${repeat(graph.links, ({ id }) => id, card)}</div>`;
}

/**
 * Genomes lined up by innovation number, with a gap where one lacks a gene.
 * @param {Row[]} rows @param {Record<number, "matching" | "disjoint" | "excess">} kinds By innovation number.
 */
export function alignedGenes(rows, kinds) {
  const ids = [...new Set(rows.flatMap(({ graph }) => graph.links.map(({ id }) => id)))].sort(
    (a, b) => a - b,
  );
  /** @param {number} id */
  const column = (id) =>
    html`<div class="aligned-column" data-kind=${kinds[id] ?? "ignored"}>
      <span class="aligned-kind">${kinds[id] ?? "ignored"}</span>
      ${rows.map(({ label, graph, look }) => {
        const link = graph.links.find((one) => one.id === id);
        return link ? geneCard(graph, link, look?.(link), label) : html`<span class="gene-gap"></span>`;
      })}
    </div>`;
  return html`<div class="aligned" style="--rows: ${rows.length}">
    <div class="aligned-column aligned-names" aria-hidden="true">
      <span></span>${rows.map(({ label, colour }) => html`<b class="key" style="--key: var(--${colour})">${label}</b>`)}
    </div>
    ${repeat(ids, (id) => id, column)}
  </div>`;
}
