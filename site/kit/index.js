/** All that a widget usually needs, in one import. */
export { html, nothing, svg } from "lit-html";
export { canvas, pointer } from "../views/canvas.js";
export { barChart, fitnessChart, histogram, lineChart, sharesChart } from "../views/charts.js";
export { frameCount, loadPainter, player, thumbnail } from "../views/player.js";
export { counted, highestFirst, icon, legend, number, stats } from "../views/text.js";
export { colour, font, mix, reducedMotion, speciesColour } from "../views/theme.js";
export { keepDrag } from "../views/touch.js";
export { button, choice, field, holdButton, settingsForm } from "./controls.js";
export { download } from "./download.js";
export { Widget } from "./widget.js";
