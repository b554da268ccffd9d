// The mouse, and fingers on the game's picture.
import { element } from './dom.js';

/** @import { Module } from './module.js' */
/** @import { Display } from './screen.js' */

const FINGERS = 4; // KWR_TOUCHES
const MOUSE_BUTTONS = 7; // Left, right and middle, which the browser numbers as the engine does.
// What one notch of a wheel scrolls, for each WheelEvent.deltaMode.
const NOTCH = [100, 3, 1];

export class Pointers {
  #display;
  #mouse = { at: [0, 0], held: 0, tapped: 0, wheel: 0 };
  /** @type {({id: number, at: number[], isDown: boolean, wasSeen: boolean} | null)[]} */
  #fingers = Array(FINGERS).fill(null);

  /** @param {Display} display */
  constructor(display) {
    this.#display = display;
    const stage = element('stage');
    stage.onpointerdown = (event) => {
      // So that a drag is followed out of the window, or out of a frame.
      stage.setPointerCapture(event.pointerId);
      this.#follow(event);
    };
    stage.onpointermove = stage.onpointerup = (event) => this.#follow(event);
    stage.onpointercancel = (event) => this.#lift(event);
    stage.oncontextmenu = (event) => event.preventDefault();
    // A click would take the focus from the field for typing, and the middle button would scroll.
    stage.onmousedown = (event) => event.preventDefault();

    const turn = (/** @type {WheelEvent} */ event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      this.#mouse.wheel -= event.deltaY / NOTCH[event.deltaMode];
    };
    stage.addEventListener('wheel', turn, { passive: false });
  }

  /** @param {Module} engine */
  describeTo(engine) {
    const mouse = this.#mouse;
    const notches = Math.trunc(mouse.wheel + Math.sign(mouse.wheel) * 0.49);
    engine.call.mouse(
      ...mouse.at,
      Math.max(-1000, Math.min(notches, 1000)),
      mouse.held | mouse.tapped,
    );
    mouse.wheel -= notches;
    mouse.tapped = 0;

    // The shortest tap is down for one step.
    this.#fingers.forEach((finger, slot) => {
      if (!finger) return;
      const isDown = finger.isDown || !finger.wasSeen;
      engine.call.touch(slot, ...finger.at, Number(isDown));
      finger.wasSeen = true;
      if (!isDown) this.#fingers[slot] = null;
    });
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const at = this.#display.pixelAt(event);
    if (event.pointerType !== 'touch') {
      this.#mouse.at = at;
      this.#mouse.held = event.buttons & MOUSE_BUTTONS;
      this.#mouse.tapped |= this.#mouse.held & (event.button < 0 ? 0 : MOUSE_BUTTONS);
      return;
    }

    const free = this.#fingers.indexOf(null);
    if (event.type === 'pointerdown' && free >= 0)
      this.#fingers[free] = { id: event.pointerId, at, isDown: true, wasSeen: false };
    for (const finger of this.#fingers)
      if (finger?.isDown && finger.id === event.pointerId) finger.at = at;
    if (event.type === 'pointerup') this.#lift(event);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (event.pointerType !== 'touch') this.#mouse.held = 0;
    for (const finger of this.#fingers) if (finger?.id === event.pointerId) finger.isDown = false;
  }
}
