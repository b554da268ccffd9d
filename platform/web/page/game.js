// Plays one game at a time: in each frame it runs the steps that are due, and shows the result.
import { Clock } from './clock.js';
import { describe, element, notify, showStop, showView } from './dom.js';
import { Gamepads, PADS } from './gamepads.js';
import { Keyboard } from './keyboard.js';
import { Pointers } from './pointers.js';
import { Display } from './screen.js';
import { Speaker, STEP_FRAMES } from './speaker.js';
import { TouchPad } from './touch-pad.js';

/** @import { Action } from './dom.js' */
/** @import { Module } from './module.js' */

const SWITCH_ON = 2; // As kwr_switch, whose zero is no request.
const FRAME_WORDS = 13 + 2 * PADS;

/**
 * `frame` in platform/web/main.c.
 * @param {Module} engine
 * @param {number} address
 */
function readFrame(engine, address) {
  const words = new Uint32Array(engine.buffer, address >>> 0, FRAME_WORDS);
  const [width, height, rgba, title, id, failure, ...rest] = words;
  const [changed, done, hidesCursor, menuIsOpen, typing] = rest.map(Boolean);
  const [fullScreen, scaling] = rest.slice(5);
  return {
    picture: new ImageData(new Uint8ClampedArray(engine.buffer, rgba, 4 * width * height), width),
    title: engine.readText(title),
    id: engine.readText(id),
    failure: failure ? engine.readText(failure) : null,
    rumble: words.subarray(-2 * PADS),
    ...{ changed, done, hidesCursor, menuIsOpen, typing, fullScreen, scaling },
  };
}

export class Game {
  /** Of the game that plays, or played last. It names its save. */
  id = '';
  /** @type {Action[]} Offered when a game has ended, or does not open. */
  waysOut = [];

  #engine;
  #path = '';
  #isOpen = false;
  #clock = new Clock();
  #display = new Display();
  #speaker = Speaker.open();
  #keyboard = new Keyboard();
  #pointers = new Pointers(this.#display);
  #touchPad = new TouchPad(this.#keyboard);
  #gamepads = new Gamepads(this.#touchPad);
  #hasCrashed = false;
  #request = 0;

  /** @param {Module} engine */
  constructor(engine) {
    this.#engine = engine;
    const toggleFullScreen = () => this.#display.setFull(!this.#display.isFull);
    const toggleMenu = () => this.#guard(engine.call.toggle_menu);
    element('full-screen').hidden = !document.fullscreenEnabled;
    element('full-screen').onclick = this.#keyboard.onFullScreenKey = toggleFullScreen;
    element('menu').onclick = this.#gamepads.onGuide = toggleMenu;
    this.#gamepads.onPress = () => {
      this.#touchPad.show(false);
      this.#noteGesture();
    };

    for (const type of ['keydown', 'pointerdown', 'pointerup', 'touchend'])
      addEventListener(type, () => this.#noteGesture());
    element('stage').addEventListener('touchend', () => this.#keyboard.noteTouch());
    element('player').addEventListener('pointerdown', () => window.focus());

    // A hidden page gets no frames, so the game stands still. It may be ended with no more warning.
    document.addEventListener('visibilitychange', () => document.hidden && this.suspend());
    addEventListener('pagehide', () => this.close());
    addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  }

  /** @param {string} path On the disk; empty for a game in C. */
  open(path = this.#path) {
    this.close();
    if (this.#hasCrashed) return;
    this.#path = path;
    this.#isOpen = true;
    showView('playing');

    this.#guard(() => {
      const { call } = this.#engine;
      // A map gets two CSS pixels, as nearly as is sharp, for each of its own.
      const room = element('stage').getBoundingClientRect();
      const scale = Math.round(2 * devicePixelRatio) / devicePixelRatio;
      const size = [room.width, room.height].map((side) =>
        Math.max(160, Math.min(side / scale, 2048)),
      );
      if (this.#engine.withText(path, (text) => call.open(text, ...size))) return;
      this.#isOpen = false;
      showStop('This does not open', this.#log(), ...this.waysOut);
    });
    if (this.#isOpen) this.#request = requestAnimationFrame(this.#frame);
  }

  /** The game is told that it ends, and its save is written. */
  close() {
    this.#guard(this.#engine.call.close);
    this.#isOpen = false;
    this.#keyboard.setTyping(false);
    cancelAnimationFrame(this.#request);
    notify('failure', null);
  }

  /** The game is told that the player is away, and its save is written. */
  suspend() {
    this.#speaker?.rest();
    this.#guard(this.#engine.call.suspend);
  }

  /** @param {number} now */
  #frame = (now) => {
    this.#request = requestAnimationFrame(this.#frame);
    this.#gamepads.poll();
    const steps = this.#clock.take(now);
    if (!steps || document.hidden) return;

    this.#guard(() => {
      if (document.querySelector('dialog[open]')) this.#speaker?.rest();
      else for (let i = 0; i < steps; i++) this.#step();
      this.#show();
    });
  };

  #step() {
    const engine = this.#engine;
    for (const device of [this.#keyboard, this.#pointers, this.#gamepads])
      device.describeTo(engine);
    const sound = engine.call.step(Number(!document.hasFocus()), Number(this.#display.isFull));
    if (sound && this.#speaker?.isAllowed)
      this.#speaker.play(new Int16Array(engine.buffer, sound >>> 0, 2 * STEP_FRAMES));
    else this.#speaker?.rest();
  }

  #show() {
    const address = this.#engine.call.draw();
    if (!address) throw new Error('the screen could not be made');
    const frame = readFrame(this.#engine, address);
    this.#display.show(frame.picture, frame.changed, frame.scaling);
    if (frame.fullScreen) this.#display.setFull(frame.fullScreen === SWITCH_ON);
    this.#keyboard.setTyping(frame.typing);
    this.#keyboard.passesTab = frame.menuIsOpen;
    this.#gamepads.rumble(frame.rumble);

    if (frame.id !== this.id) document.title = element('about-title').textContent = frame.title;
    this.id = frame.id;
    const { classList } = document.body;
    classList.toggle('no-cursor', frame.hidesCursor && !frame.menuIsOpen);
    classList.toggle('in-menu', frame.menuIsOpen);
    classList.toggle('asleep', !document.hasFocus() && !this.#touchPad.isShown);
    notify('failure', frame.failure, { label: 'Start again', run: () => this.open() });

    if (!frame.done) return;
    const errors = this.#log();
    this.close();
    showStop(frame.title, errors, { label: 'Play again', run: () => this.open() }, ...this.waysOut);
  }

  #noteGesture() {
    this.#speaker?.allow();
    this.#display.noteGesture();
  }

  /** Passes what the engine has printed on to the console, and gives the errors among it. */
  #log() {
    const { output, errors } = this.#engine.takePrinted();
    const plain = errors.replace(/^kawara: /gm, '').trimEnd();
    if (output) console.log(output.trimEnd());
    if (plain) console.warn(plain);
    return plain;
  }

  /**
   * Runs calls to the engine, if a game is open. After a trap its memory cannot be trusted, so it
   * is never called again, and writes no more saves.
   * @param {() => unknown} calls
   */
  #guard(calls) {
    if (!this.#isOpen) return;
    try {
      calls();
      this.#log();
    } catch (error) {
      this.#isOpen = false;
      this.#hasCrashed = true;
      this.close();
      console.error(error);
      const reload = { label: 'Load the page again', run: () => location.reload() };
      showStop('Kawara has crashed', `${this.#log()}\n${describe(error)}`.trim(), reload);
    }
  }
}
