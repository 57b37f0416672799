/** A replay as a video file. Each frame is drawn and encoded in turn, so a slow machine only takes longer. */

import { InputError } from "../runtime/python.js";
import { sheet } from "../views/canvas.js";
import { button, colour, download, font, frameCount, html, loadPainter } from "./index.js";

const SIZE = { width: 800, height: 500 };
const SCALE = 1.6;
const BITS_A_SECOND = 5e6;
const FRAMES_A_SECOND = 30;
/** How long the last picture stays. */
const HOLD_SECONDS = 1;
/** The first of these that the browser can encode is used. H.264 plays in the most places. */
const CODECS = /** @type {const} */ (["avc", "vp9", "vp8"]);
const PROGRESS_MS = 250;

export class Video {
  static title = "Making the video";
  context = sheet(SIZE.width, SIZE.height, SCALE);
  /** How much has been encoded, from 0 to 1. */
  share = 0;
  /** Set it to end the video early. */
  isCut = false;
  #isWanted = true;

  cancel = () => {
    [this.#isWanted, this.isCut] = [false, true];
  };

  /** For a dialog. */
  view = () => html`${this.context.canvas}
    <div class="row">
      <progress aria-label="Encoded so far" value=${this.share}></progress>
      <span class="end">${button("Stop and save", () => Object.assign(this, { isCut: true }))}</span>
    </div>
    <p class="help">The video will play at the speed chosen under the replay, however long it takes to make.</p>`;

  /**
   * Encode it, and hand it to the reader.
   * @param {any} replay @param {number} speed @param {string} name @param {() => unknown} onProgress
   */
  async save(replay, speed, name, onProgress) {
    const ticks = setInterval(onProgress, PROGRESS_MS);
    const { blob, extension } = await this.encode(replay.world, replay, speed).finally(() =>
      clearInterval(ticks),
    );
    if (this.#isWanted) download(blob, name, extension);
  }

  /** @param {string} world @param {import("../views/player.js").Replay} replay @param {number} speed */
  async encode(world, replay, speed) {
    const [media, painter] = await Promise.all([import("mediabunny"), loadPainter(world)]);
    const { context } = this;
    const { width, height } = context.canvas;
    // WebKitGTK 2.50 crashes if it is asked about encoders before its media library has started, which this does.
    document.createElement("video").canPlayType("video/webm");
    const quality = new media.Quality({ bitrate: BITS_A_SECOND });
    const codec = await media.getFirstEncodableVideoCodec([...CODECS], {
      width,
      height,
      quality,
    });
    if (!codec) {
      throw new InputError(
        isSecureContext
          ? "this browser cannot encode video"
          : "a browser encodes video only on an https page",
      );
    }
    const format = codec === "avc" ? new media.Mp4OutputFormat() : new media.WebMOutputFormat();
    const output = new media.Output({ format, target: new media.BufferTarget() });
    const source = new media.CanvasSource(context.canvas, { codec, quality });
    output.addVideoTrack(source, { frameRate: FRAMES_A_SECOND });

    const last = frameCount(replay) - 1;
    const seconds = (last * replay.seconds_per_frame) / speed + HOLD_SECONDS;
    const count = Math.round(seconds * FRAMES_A_SECOND);
    try {
      await output.start();
      for (let place = 0; place < count && !(place && this.isCut); place++) {
        const time = place / FRAMES_A_SECOND;
        context.reset();
        context.scale(SCALE, SCALE);
        Object.assign(context, { font: font(), fillStyle: colour("sky") });
        context.fillRect(0, 0, SIZE.width, SIZE.height);
        painter.draw(context, SIZE, replay, Math.min((speed * time) / replay.seconds_per_frame, last));
        await source.add(time, 1 / FRAMES_A_SECOND);
        this.share = (place + 1) / count;
        // Let the page respond. A hidden tab has nobody to respond to, and slow timers.
        if (!document.hidden) await new Promise((wake) => setTimeout(wake));
      }
      await output.finalize();
    } catch (error) {
      await output.cancel();
      throw error;
    }
    const blob = new Blob([/** @type {ArrayBuffer} */ (output.target.buffer)], { type: format.mimeType });
    return { blob, extension: format.fileExtension.slice(1) };
  }
}
