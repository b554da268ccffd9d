// Keys by their places, and typed text.
//
// Text from real keys comes with their events. Input methods, dead keys and most phones' keyboards
// only edit a text field, so while a game is typing a hidden one has the focus, and the game is
// given its changes as text and as taps of Backspace.
import { element } from './dom.js';

/** @import { Module } from './module.js' */

/** Each `KeyboardEvent.code` and its kwr_key. A row gives the first number of a run of keys. */
const KEY_NUMBERS = new Map(
  /** @type {[number, string][]} */ ([
    [4, [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`).join(' ')],
    [30, [...'1234567890'].map((digit) => `Digit${digit}`).join(' ')],
    [40, 'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash'],
    [51, 'Semicolon Quote Backquote Comma Period Slash CapsLock'],
    [58, 'F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause'],
    [73, 'Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp'],
    [83, 'NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter'],
    [89, [...'1234567890'].map((digit) => `Numpad${digit}`).join(' ')],
    [99, 'NumpadDecimal IntlBackslash'],
    [224, 'ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight'],
  ]).flatMap(([first, codes]) => codes.split(' ').map((code, i) => [code, first + i])),
);

// So that Backspace always has something to delete, and is reported.
const FIELD_PADDING = ' '.repeat(64);

/**
 * Reloading, the address bar, tabs, zoom and the developer's tools still work.
 * @param {KeyboardEvent} event
 */
function belongsToBrowser({ key, ctrlKey, metaKey, shiftKey }) {
  const withControl = shiftKey ? /^([rijc+]|Tab)$/i : /^([rltwn0+=-]|Tab|Page.*)$/i;
  return metaKey || key === 'F5' || key === 'F12' || (ctrlKey && withControl.test(key));
}

export class Keyboard {
  /** Lets Tab reach the page's own buttons. */
  passesTab = false;
  onFullScreenKey = () => {};

  #field = /** @type {HTMLInputElement} */ (element('typing'));
  #fieldWas = FIELD_PADDING;
  #typing = false;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Set<string>} Pressed since the last step, so that the shortest tap counts. */
  #tapped = new Set();
  /** @type {({text: string} | {code: string} | null)[]} Null is a step in which a key comes up. */
  #typed = [];

  constructor() {
    addEventListener('keydown', (event) => this.#down(event));
    addEventListener('keyup', ({ code, key }) => {
      // macOS reports no key as let go while Command is down.
      if (key === 'Meta') this.#held.clear();
      this.#held.delete(code);
    });
    addEventListener('blur', () => this.#held.clear());
    this.#field.oninput = (event) => this.#takeEdit(/** @type {InputEvent} */ (event).isComposing);
  }

  /**
   * @param {string} code
   * @param {boolean} down
   */
  set(code, down) {
    if (!down) this.#held.delete(code);
    else for (const keys of [this.#held, this.#tapped]) keys.add(code);
  }

  /** @param {boolean} typing */
  setTyping(typing) {
    if (typing === this.#typing) return;
    this.#typing = typing;
    this.#field.value = this.#fieldWas = FIELD_PADDING;
    if (typing) this.#field.focus({ preventScroll: true });
    else this.#field.blur();
  }

  /** Some phones raise their keyboard only in answer to a touch. */
  noteTouch() {
    if (!this.#typing) return;
    this.#field.blur();
    this.#field.focus({ preventScroll: true });
  }

  /** @param {Module} engine */
  describeTo(engine) {
    const next = this.#typed.shift();
    if (next && 'code' in next) this.#tapped.add(next.code);
    if (next && 'text' in next) {
      const taken = engine.withText(next.text, engine.call.text);
      const rest = new TextDecoder().decode(new TextEncoder().encode(next.text).subarray(taken));
      if (rest) this.#typed.unshift({ text: rest });
    }

    for (const code of [...this.#held, ...this.#tapped]) {
      const number = KEY_NUMBERS.get(code);
      if (number) engine.call.key(number);
    }
    this.#tapped.clear();
  }

  /** @param {KeyboardEvent} event */
  #down(event) {
    const { key, code, target } = event;
    const worksPage =
      document.querySelector('dialog[open]') ||
      (key === 'Tab' && this.passesTab) ||
      (target instanceof Element && target.matches('button, a') && /^( |Enter|Tab)$/.test(key)) ||
      target instanceof HTMLSelectElement;
    const editsField = event.isComposing || /^(Process|Unidentified)$/.test(key);
    const isPlaying = document.body.dataset.view === 'playing';
    if (!isPlaying || worksPage || belongsToBrowser(event) || (this.#typing && editsField)) return;

    const pastes = event.ctrlKey && key === 'v';
    if (!this.#typing || !(pastes || key === 'Dead')) event.preventDefault();
    if (key === 'F11' || (key === 'Enter' && event.altKey)) {
      if (!event.repeat) this.onFullScreenKey();
      return;
    }

    // A phone's Enter and Backspace may have no place.
    if (!event.repeat) this.set(code || key, true);
    if (!code) this.set(key, false);
    const isCharacter = [...key].length === 1;
    if (isCharacter && (!event.ctrlKey || event.getModifierState('AltGraph'))) this.#type(key);
  }

  /** @param {string} text */
  #type(text) {
    const last = this.#typed.at(-1);
    if (last && 'text' in last) last.text += text;
    else this.#typed.push({ text });
  }

  /** @param {boolean} isComposing */
  #takeEdit(isComposing) {
    const was = [...this.#fieldWas];
    const is = [...this.#field.value];
    let same = 0;
    while (same < was.length && was[same] === is[same]) same++;
    for (let i = same; i < was.length; i++) this.#typed.push({ code: 'Backspace' }, null);
    if (same < is.length) this.#type(is.slice(same).join(''));

    if (!isComposing && is.length < FIELD_PADDING.length) this.#field.value = FIELD_PADDING;
    this.#fieldWas = this.#field.value;
  }
}
