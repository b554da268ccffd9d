// The on-screen pad. It shows from the first touch until a key or a gamepad is used.
import { element } from './dom.js';

/** @import { Keyboard } from './keyboard.js' */

/** The bits of kwr_button, from the lowest on. */
const BUTTON_NAMES = 'b y select start up down left right a x l r l2 r2 l3 r3'.split(' ');

/** @param {Iterable<string>} names Those that are no buttons count for nothing. */
export function buttonBits(names) {
  let bits = 0;
  for (const name of names)
    if (BUTTON_NAMES.includes(name)) bits |= 1 << BUTTON_NAMES.indexOf(name);
  return bits;
}

/**
 * A thumb that began on the cross steers by its angle from the middle, however far it strays.
 * @param {PointerEvent} event
 */
function directionsAt({ clientX, clientY }) {
  const box = element('cross').getBoundingClientRect();
  const x = clientX - box.x - box.width / 2;
  const y = clientY - box.y - box.height / 2;
  if (Math.hypot(x, y) < box.width / 10) return [];

  // The straight directions are wider than the diagonals, as they are meant more often.
  const SLANT = 0.55;
  return [
    ...(Math.abs(x) > Math.abs(y) * SLANT ? [x < 0 ? 'left' : 'right'] : []),
    ...(Math.abs(y) > Math.abs(x) * SLANT ? [y < 0 ? 'up' : 'down'] : []),
  ];
}

/**
 * Any other thumb presses what is under it, so it can roll from one button to the next. Their
 * margins overlap a little, where it presses both.
 * @param {PointerEvent} event
 */
function buttonsAt({ clientX, clientY }) {
  return document
    .elementsFromPoint(clientX, clientY)
    .flatMap((under) => (under.closest('#cross') ? [] : (under.getAttribute('data-press') ?? [])));
}

export class TouchPad {
  #keyboard;
  /** @type {Map<number, {steers: boolean, names: string[]}>} */
  #thumbs = new Map();
  #held = 0;
  #tapped = 0;

  /** @param {Keyboard} keyboard For rewinding, which is a key. */
  constructor(keyboard) {
    this.#keyboard = keyboard;
    const pad = element('pad');
    pad.onpointerdown = (event) => {
      const target = /** @type {Element} */ (event.target);
      target.setPointerCapture(event.pointerId);
      this.#thumbs.set(event.pointerId, { steers: Boolean(target.closest('#cross')), names: [] });
      this.#move(event);
    };
    pad.onpointermove = (event) => this.#move(event);
    pad.onpointerup = pad.onpointercancel = ({ pointerId }) => {
      this.#thumbs.delete(pointerId);
      this.#update();
    };
    pad.oncontextmenu = pad.onmousedown = (event) => event.preventDefault();

    this.show(matchMedia('(pointer: coarse)').matches);
    // Not before the finger lifts, as the picture moves to make room.
    addEventListener('pointerup', ({ pointerType }) => pointerType === 'touch' && this.show(true));
    addEventListener('keydown', ({ target }) => target !== element('typing') && this.show(false));
  }

  get isShown() {
    return document.body.classList.contains('touch');
  }

  /** @param {boolean} shown */
  show(shown) {
    document.body.classList.toggle('touch', shown);
  }

  /** The buttons for one step, with any that were tapped since the last. */
  take() {
    const buttons = this.#held | this.#tapped;
    this.#tapped = 0;
    return buttons;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const thumb = this.#thumbs.get(event.pointerId);
    if (!thumb) return;
    thumb.names = thumb.steers ? directionsAt(event) : buttonsAt(event);
    this.#update();
  }

  #update() {
    const names = new Set([...this.#thumbs.values()].flatMap((thumb) => thumb.names));
    const held = buttonBits(names);
    this.#tapped |= held & ~this.#held;
    this.#held = held;
    this.#keyboard.set('F9', names.has('rewind'));
    for (const button of element('pad').querySelectorAll('[data-press]'))
      button.classList.toggle('down', names.has(button.getAttribute('data-press') ?? ''));
  }
}
