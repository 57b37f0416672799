/** An individual's genes: cards for NEAT, tables for a body that can be drawn, and strips of colour for any other. */
import { guard } from "lit-html/directives/guard.js";
import { canvas, colour, counted, html, mix, nothing, number } from "../../kit/index.js";
import { geneCards } from "../../views/genes.js";
import { capitalised } from "./words.js";

const MOST_LINKS_DRAWN = 6000;
const MOST_CARDS = 600;
const STRIP_COLUMNS = 32;
const MOST_STRIP_ROWS = 24;
/** @type {Record<string, string>} Fields of a drawing that hold the place of another part. A table counts its rows from 1. */
const PLACES = { a: "from", b: "to" };

/** Words in place of a network that would stall the page, or else nothing. @param {any} network */
export const tooLargeToDraw = ({ weights }) =>
  weights.length > MOST_LINKS_DRAWN
    ? html`<p class="help">With ${counted(weights.length, "link")}, this brain is too large to draw. Genes shows its weights.</p>`
    : undefined;

/**
 * What only Python can say of a subject's genes, once it is in.
 * @param {import("../lab.js").Lab} lab @param {import("../query.js").Query} query @param {import("../focus.js").Subject} subject
 * @returns {{graph: any, drawing: any} | undefined}
 */
export function askGeneDetails(lab, query, { specimen, replay, title }) {
  const details = query.ask([lab.session.id, lab.focus.picks, title], async () => {
    const keywords = { specimen: await specimen };
    const sketch =
      lab.drawable.includes(replay.world) && (await lab.call(`lab.bodies.${replay.world}.sketch`, keywords));
    return { graph: await lab.call("lab.specimens.graph", keywords), drawing: sketch?.drawing };
  });
  return query.busy ? undefined : (details ?? { graph: null, drawing: null });
}

/** @param {any} detail @param {ReturnType<typeof askGeneDetails>} details */
export function genesView({ genome, body }, details) {
  return guard([genome, details], () => {
    if (!details) return nothing;
    const { graph, drawing } = details;
    return html`${body ? html`<h3>Body</h3>${fields(drawing ?? body)}` : nothing}
      <h3>Brain</h3>${graph && graph.links.length <= MOST_CARDS ? geneCards(graph) : fields(genome)}`;
  });
}

/** Any record of genes. Ids only name parts, and are left out. @param {any} record @returns {unknown} */
function fields(record) {
  return Object.entries(ArrayBuffer.isView(record) ? { genes: record } : record).map(([key, value]) => {
    const name = capitalised(key);
    if (/^(inputs|outputs|.*ids?)$/.test(key)) return nothing;
    if (value instanceof Float32Array || value instanceof Float64Array) return strip(name, value);
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const items = Array.from(/** @type {any[]} */ (value)).flat();
      return typeof items[0] === "object" ? table(name, items) : line(name, items.slice(0, 200).join(", "));
    }
    if (value && typeof value === "object")
      return html`<div class="stack lab-nested"><b>${name}</b>${fields(value)}</div>`;
    return line(name, typeof value === "number" ? number(value) : String(value));
  });
}

/** @param {string} name @param {string} text */
const line = (name, text) => html`<p class="help"><b>${name}</b> ${text}</p>`;

/** @param {string} name @param {Record<string, any>[]} rows */
function table(name, rows) {
  const keys = Object.keys(rows[0]).filter((key) => key !== "id");
  /** @param {string} key */
  const title = (key) => PLACES[key] ?? key.replaceAll("_", " ");
  /** @param {string} key @param {unknown} value */
  const text = (key, value) =>
    typeof value === "number" ? number(key in PLACES ? value + 1 : value) : value;
  /** @param {Record<string, any>} row @param {number} place */
  const cells = (row, place) =>
    html`<tr><th scope="row">${place + 1}</th>${keys.map((key) => html`<td class="number">${text(key, row[key])}</td>`)}</tr>`;
  return html`<div class="scrolls" tabindex="0"><table class="lab-table">
    <thead><tr><th scope="col">${name}</th>${keys.map((key) => html`<th scope="col" class="number">${title(key)}</th>`)}</tr></thead>
    <tbody>${rows.map(cells)}</tbody>
  </table></div>`;
}

/** A square for each gene, in reading order: blue above zero, orange below. @param {string} name @param {Float32Array | Float64Array} values */
function strip(name, values) {
  if (!values.length) return nothing;
  const columns = Math.max(
    STRIP_COLUMNS,
    Math.ceil(Math.sqrt((values.length * STRIP_COLUMNS) / MOST_STRIP_ROWS)),
  );
  const sorted = values.toSorted();
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  /** @type {import("../../views/canvas.js").Draw} */
  const draw = (context, { width }) => {
    const side = width / columns;
    for (const [place, value] of values.entries()) {
      const share = Math.sqrt(Math.abs(value) / (Math.max(most, -least) || 1));
      context.fillStyle = colour(mix("sunken", value < 0 ? "negative" : "positive", share));
      context.fillRect((place % columns) * side, Math.floor(place / columns) * side, 0.9 * side, 0.9 * side);
    }
  };
  const summary = `${number(values.length, 0)}, from ${number(least)} to ${number(most)}`;
  return html`<div>${line(name, summary)}
    ${canvas(draw, { label: `${name}: ${summary}`, aspect: columns / Math.ceil(values.length / columns) })}</div>`;
}
