// Shows the game's picture, with sharp pixels at any size.
//
// Sizes are worked out in the monitor's own pixels, of which a CSS pixel may hold a fraction. A
// whole scale is left to the browser. For any other, the picture is enlarged by the next whole
// number and then shrunk smoothly, so that all pixels look the same size and only their edges blend.
import { element } from './dom.js';

// As kwr_scaling.
const WHOLE = 0;
const STRETCH = 2;

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
}

export class Display {
  #stage = element('stage');
  #canvas = /** @type {HTMLCanvasElement} */ (element('screen'));
  #original = document.createElement('canvas');
  #layout = '';
  #isWhole = true;
  /** Asked for, and waiting for a click, touch or key, without which browsers refuse. */
  #wantsFullScreen = false;

  constructor() {
    // A browser that has lost its GPU gives the canvases back empty.
    for (const canvas of [this.#canvas, this.#original])
      canvas.addEventListener('contextrestored', () => (this.#layout = ''));
  }

  /**
   * @param {ImageData} picture
   * @param {boolean} changed Since the last call.
   * @param {number} scaling
   */
  show(picture, changed, scaling) {
    const room = this.#stage.getBoundingClientRect();
    const layout = [picture.width, picture.height, scaling, devicePixelRatio, room.x, room.y]
      .concat(room.width, room.height)
      .join();
    if (layout === this.#layout && !changed) return;
    if (layout !== this.#layout) this.#fit(picture, scaling, room);
    this.#layout = layout;

    contextOf(this.#isWhole ? this.#canvas : this.#original).putImageData(picture, 0, 0);
    if (this.#isWhole) return;
    const context = contextOf(this.#canvas);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#original, 0, 0, this.#canvas.width, this.#canvas.height);
  }

  /**
   * The game's pixel at a place in the window, which may be outside its screen.
   * @param {{clientX: number, clientY: number}} place
   * @returns {[x: number, y: number]}
   */
  pixelAt({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const within = (/** @type {number} */ at) => Math.max(-32768, Math.min(Math.floor(at), 32767));
    return [
      within(((clientX - box.x) * this.#original.width) / box.width),
      within(((clientY - box.y) * this.#original.height) / box.height),
    ];
  }

  get isFull() {
    return Boolean(document.fullscreenElement);
  }

  /** @param {boolean} full */
  setFull(full) {
    this.#wantsFullScreen = full && document.fullscreenEnabled && !this.isFull;
    if (!full && this.isFull) document.exitFullscreen().catch(() => {});
    this.noteGesture();
  }

  noteGesture() {
    if (!this.#wantsFullScreen || navigator.userActivation?.isActive === false) return;
    this.#wantsFullScreen = false;
    document.documentElement.requestFullscreen({ navigationUI: 'hide' }).catch(() => {});
  }

  /**
   * @param {ImageData} picture
   * @param {number} scaling
   * @param {DOMRect} room
   */
  #fit({ width, height }, scaling, room) {
    // A frame of 640 CSS pixels may measure 639.99.
    const pixels = (/** @type {number} */ length) => Math.floor(length * devicePixelRatio + 0.1);
    const across = pixels(room.width);
    const down = pixels(room.height);
    let scale = Math.min(across / width, down / height);
    if (scaling === WHOLE && scale > 1) scale = Math.floor(scale);
    const shownWidth = scaling === STRETCH ? across : Math.round(width * scale);
    const shownHeight = scaling === STRETCH ? down : Math.round(height * scale);

    this.#isWhole = shownWidth % width === 0 && shownHeight % height === 0;
    this.#original.width = width;
    this.#original.height = height;
    this.#canvas.width = width * (this.#isWhole ? 1 : Math.ceil(shownWidth / width));
    this.#canvas.height = height * (this.#isWhole ? 1 : Math.ceil(shownHeight / height));

    const css = (/** @type {number} */ length) => `${length / devicePixelRatio}px`;
    Object.assign(this.#canvas.style, {
      left: css((across - shownWidth) >> 1),
      top: css((down - shownHeight) >> 1),
      width: css(shownWidth),
      height: css(shownHeight),
      imageRendering: this.#isWhole ? 'pixelated' : 'auto',
    });
    this.#placeButtons();
  }

  /**
   * The page's buttons stand in a row, or else in a column beside the game. Where both would hide
   * some of it, they show only with its menu.
   */
  #placeButtons() {
    const { classList } = document.body;
    const game = this.#canvas.getBoundingClientRect();
    const overlap = () => {
      const tools = element('tools').getBoundingClientRect();
      return tools.left < game.right && tools.bottom > game.top;
    };
    classList.remove('in-column');
    if (overlap()) classList.add('in-column');
    if (classList.toggle('crowded', overlap())) classList.remove('in-column');
  }
}
