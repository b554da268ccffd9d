// Gamepads, with the on-screen pad as a part of the first.
import { buttonBits } from './touch-pad.js';

/** @import { Module } from './module.js' */
/** @import { TouchPad } from './touch-pad.js' */

export const PADS = 4; // KWR_PADS
const STICK_MAX = 32767;
/** The browser's standard layout. Buttons go by their places, as on the desktop. */
const STANDARD_BUTTONS = 'b a y x l r l2 r2 select start l3 r3 up down left right'.split(' ');
const GUIDE_BUTTON = 16;
// A rumble is renewed before it ends, so a page that stops leaves no pad shaking.
const RUMBLE_MILLISECONDS = 200;

function connectedGamepads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return []; // The frame that the page is in is allowed none.
  }
}

export class Gamepads {
  onGuide = () => {};
  onPress = () => {};

  #touchPad;
  /** @type {({pad: Gamepad, held: number, tapped: number, rumble: string, since: number} | null)[]} */
  #seats = Array(PADS).fill(null);
  #guideIsDown = false;

  /** @param {TouchPad} touchPad */
  constructor(touchPad) {
    this.#touchPad = touchPad;
  }

  /** In every frame, which may be more often than every step. A pad keeps its seat. */
  poll() {
    const pads = connectedGamepads();
    this.#seats = this.#seats.map((seat) =>
      pads.some((pad) => pad.index === seat?.pad.index) ? seat : null,
    );

    for (const pad of pads) {
      let place = this.#seats.findIndex((seat) => seat?.pad.index === pad.index);
      if (place < 0) place = this.#seats.indexOf(null);
      if (place < 0) continue;
      const seat = (this.#seats[place] ??= { pad, held: 0, tapped: 0, rumble: '0,0', since: 0 });
      const held = buttonBits(STANDARD_BUTTONS.filter((_, i) => pad.buttons[i]?.pressed));
      const pressed = held & ~seat.held;
      Object.assign(seat, { pad, held, tapped: seat.tapped | pressed });
      if (pressed) this.onPress();
    }

    const guide = pads.some(
      (pad) => pad.mapping === 'standard' && pad.buttons[GUIDE_BUTTON]?.pressed,
    );
    if (guide && !this.#guideIsDown) this.onGuide();
    this.#guideIsDown = guide;
  }

  /** @param {Module} engine */
  describeTo(engine) {
    this.#seats.forEach((seat, place) => {
      const hasTouchPad = place === 0 && this.#touchPad.isShown;
      if (!seat && !hasTouchPad) return;
      const buttons =
        (seat ? seat.held | seat.tapped : 0) | (hasTouchPad ? this.#touchPad.take() : 0);
      const axes = [0, 1, 2, 3].map((i) => Math.max(-1, Math.min(seat?.pad.axes[i] ?? 0, 1)));
      engine.call.pad(place, buttons, ...axes.map((axis) => Math.round(axis * STICK_MAX)));
      if (seat) seat.tapped = 0;
    });
  }

  /** @param {Uint32Array} levels Heavy and light for each pad, to 65535. */
  rumble(levels) {
    this.#seats.forEach((seat, place) => {
      const motors = seat?.pad.vibrationActuator;
      if (!seat || !motors) return;
      const [heavy, light] = levels.subarray(2 * place);
      const isStale = (heavy || light) && performance.now() - seat.since > RUMBLE_MILLISECONDS / 2;
      if (`${heavy},${light}` === seat.rumble && !isStale) return;

      seat.rumble = `${heavy},${light}`;
      seat.since = performance.now();
      const effect = {
        duration: RUMBLE_MILLISECONDS,
        strongMagnitude: heavy / 65535,
        weakMagnitude: light / 65535,
      };
      motors.playEffect('dual-rumble', effect).catch(() => {});
    });
  }
}
