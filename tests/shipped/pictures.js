/** Lays out the pictures for make_pictures.py, in a page of the built site. */
import { html, render } from "lit-html";

const ASSETS = new URL("../", import.meta.resolve("uplot"));
const load = (path) => import(new URL(path, ASSETS));
const [{ fetchData, fetchRecording }, { canvas }, { lineChart }, { firing }, { loadPainter, thumbnail }] =
  await Promise.all(
    ["runtime/showcase.js", "views/canvas.js", "views/charts.js", "views/network.js", "views/player.js"].map(
      load,
    ),
  );
const WORLDS = ["pellets", "snake", "walker", "volleyball", "ecosystem"];
const replays = Object.fromEntries(
  await Promise.all(WORLDS.map(async (world) => [world, await fetchRecording(world)])),
);
const MARK = new URL("kit/styles/mark.svg", ASSETS);

/** One frame of a shipped champion's recording. */
async function still(world, frame, height, { zoom, scene } = {}) {
  const painter = await loadPainter(replays[world].world);
  if (zoom) painter.zoom(zoom);
  const replay = { ...replays[world], scene: { ...replays[world].scene, ...scene } };
  return canvas((context, size) => painter.draw(context, size, replay, frame), { height });
}

const columns = (widths, parts, style = "") =>
  html`<div style="display: grid; grid-template-columns: ${widths}; align-items: center; ${style}">${parts}</div>`;

const PICTURES = {
  async draw() {
    const [{ skeletonPicture }, { useStyles }] = await Promise.all(
      ["kit/skeleton-editor.js", "views/theme.js"].map(load),
    );
    await useStyles("kit/styles/board.css");
    replays.course = await fetchRecording("course");
    const { drawn, bones, muscles } = replays.course.scene;
    const pairs = (flat) =>
      Array.from({ length: flat.length / 2 }, (_, n) => flat.subarray(2 * n, 2 * n + 2));
    const nodes = pairs(drawn).map(([x, y], id) => ({ id, x: x - 0.6, y }));
    const links = [bones, muscles].flatMap((ends) =>
      pairs(ends).map(([a, b]) => ({ a, b, is_muscle: ends === muscles })),
    );
    return columns("1fr 1fr", [
      html`<div style="padding: 8px">${skeletonPicture({ nodes, links })}</div>`,
      html`<div style="overflow: hidden"><div style="margin: -20px -130px 0 -100px">${await still("course", 100, 220)}</div></div>`,
    ]);
  },
  creatures: () => still("pellets", 110, 200, { zoom: 1.08 }),
  walker: () => still("walker", 206, 200),
  async volleyball() {
    // The frame in which both slimes and the ball are nearest to a spot just over the fence.
    const { left, right, ball, delay } = replays.volleyball.frames;
    const spread = Array.from(delay, (_, n) =>
      Math.max(-left[2 * n], right[2 * n], 3 * Math.hypot(ball[4 * n], ball[4 * n + 1] - 7)),
    );
    const frame = spread.indexOf(Math.min(...spread));
    return html`<div style="margin: -190px -170px 0">${await still("volleyball", frame, 390)}</div>`;
  },
  async ecosystem() {
    // The view is centred on the hunter that has the most company.
    replays.wild = await fetchRecording("wild");
    const [{ thingAt }, { wild }, frame] = [await load("views/worlds/ecosystem.js"), replays, 30];
    const all = Array.from(wild.scene.diets, (diet, column) => ({ diet, ...thingAt(wild, frame, column) }));
    const near = (one) =>
      all.filter(({ x, y, energy }) => energy && Math.hypot(x - one.x, 2 * (y - one.y)) < 12);
    const company = all.map((one) => (one.energy && one.diet > 0.8 ? near(one).length : 0));
    const scene = { window: 24, focus: company.indexOf(Math.max(...company)) };
    return html`<div style="margin: -90px -10px">${await still("wild", frame, 380, { scene })}</div>`;
  },
  neat: async () =>
    columns(
      "1fr 1fr",
      [
        html`<div style="margin-top: -40px">${await still("snake", 420, 230)}</div>`,
        firing(replays.snake, 420, { height: 190 }),
      ],
      "padding: 0 6px",
    ),
  async code() {
    const { codeEditor } = await load("kit/code-editor.js");
    const text = `def mutate(genome, random):
    for link in genome.links:
        # A little luck.
        nudge = random.gauss(0, 0.5)
        link.weight += nudge

def select(ranked, random):
    return random.choice(ranked[:5])`;
    return html`<div style="padding: 10px 12px">${codeEditor({ label: "Code", text })}</div>`;
  },
  glossary: () =>
    html`<div style="padding: 8px 16px">${firing(replays.volleyball, 0, { height: 184 })}</div>`,
  async lab() {
    const cells = [];
    for (const world of WORLDS) {
      const picture = canvas(thumbnail(await loadPainter(world), replays[world]), { height: 86 });
      cells.push(html`<div style="overflow: hidden; border: 1px solid var(--line); border-radius: 8px; background: var(--surface);
        grid-column: span ${world === "volleyball" ? 2 : 1}">${picture}</div>`);
    }
    return columns("repeat(3, 1fr)", cells, "gap: 8px; padding: 8px");
  },
  async experiments() {
    const { steps } = await (await fetchData("levers.json")).json();
    const series = steps.map(({ name, curve }, i) => ({
      label: name,
      colour: `species-${i}`,
      values: curve,
    }));
    const x = steps[0].curve.map((_, i) => i + 1);
    return html`<div style="padding: 12px 8px 0 0">${lineChart({ x, series, height: 188, legend: false })}</div>`;
  },
  preview: async () =>
    html`${await still("pellets", 110, 315, { zoom: 1.05 })}
      <div style="position: absolute; top: 18px; left: 24px">
        <div class="brand" style="font-size: 34px"><img src=${MARK} width="40" height="40">Evolarium</div>
        <div style="font: 17px var(--serif)">Watch brains and bodies evolve</div>
      </div>`,
  // A launcher may crop an icon to the circle of 80% of its width.
  icon: () => html`<img src=${MARK} style="display: block; width: 62%; margin: 19%">`,
};

/** Show one picture alone, filling the window. */
export async function show(name) {
  const frame = document.createElement("div");
  frame.style.cssText = "position: fixed; inset: 0; overflow: hidden; background: var(--sky)";
  document.body.replaceChildren(frame);
  render(await PICTURES[name](), frame);
  await Promise.all([...document.images].map((image) => image.decode()));
  for (let turn = 0; turn < 4; turn++) {
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
  }
}
