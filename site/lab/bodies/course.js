/** Edits a body of the world `course`, with the editor of the page draw/. */
import { html } from "../../kit/index.js";
import { SkeletonEditor } from "../../kit/skeleton-editor.js";

export default class CourseEditor {
  #editor;

  /**
   * @param {{drawing: import("../../kit/skeleton-editor.js").Skeleton}} sketch
   * @param {import("../lab.js").Lab} lab @param {import("../parts/body-editor.js").OnEdit} onEdit
   */
  constructor({ drawing }, lab, onEdit) {
    this.drawing = drawing;
    this.#editor = new SkeletonEditor(lab.update, (edited, gesture) => {
      this.drawing = edited;
      onEdit(gesture);
    });
  }

  /** @param {unknown} trial */
  view(trial) {
    return html`${this.#editor.view(this.drawing)}<p class="help">${this.#editor.hint}</p>${trial}`;
  }
}
