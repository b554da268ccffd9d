// Keys, mouse, touch and gamepads, by events that go through the browser's own input handling.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { LAUNCH, PHONE, TEST_ROM, Tab, pack, served, until, visitor } from './browser.js';
import { Joystick } from './joystick.js';

const game = served(pack(TEST_ROM, 'game.html'));

test('keys go by their places, and the shortest tap counts', async (t) => {
  const tab = await Tab.open(await visitor(t), game);
  const names = { KeyC: 'c', Digit0: '0', Space: 'space', Slash: 'slash', PageDown: 'page_down' };
  const more = { F3: 'f3', ControlLeft: 'left_ctrl', AltRight: 'right_alt' };
  for (const [code, name] of Object.entries({ ...names, ...more })) {
    await tab.page.keyboard.press(code);
    await tab.expect('keys', name);
    await tab.expect('keys', '');
  }

  for (const key of ['ArrowUp', 'ArrowLeft', 'x', 'q']) await tab.page.keyboard.down(key);
  await tab.step(3);
  await tab.expect('pad', 'up left a l');
  await tab.page.evaluate("dispatchEvent(new Event('blur'))");
  await tab.expect('pad', '');
});

test("typed text comes from keys and from an input method's edits", async (t) => {
  const tab = await Tab.open(await visitor(t), game);
  await tab.press('t');
  const start = tab.latest('typed');
  await tab.page.keyboard.type('Ab');
  await tab.expect('typed', `${start}Ab`);

  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send('Input.imeSetComposition', {
    text: 'かわら',
    selectionStart: 3,
    selectionEnd: 3,
  });
  await tab.expect('typed', `${start}Abかわら`);
  const long = '瓦'.repeat(30);
  await session.send('Input.insertText', { text: long });
  await tab.step(10);
  await tab.expect('typed', `${start}Ab${long}`);
});

test("the mouse is in the game's pixels", async (t) => {
  const tab = await Tab.open(await visitor(t), game);
  const { x, y } = await tab.box('#screen');
  await tab.page.mouse.click(x + 21, y + 479, { button: 'right' });
  await tab.expect('pointer', '10 239 right');
  await tab.expect('pointer', '10 239');
  await tab.page.mouse.down();
  await tab.page.mouse.move(x + 400, y + 2);
  await tab.expect('pointer', '200 1 left');
  await tab.page.mouse.wheel(0, -200);
  await until(async () => (await tab.step(), tab.latest('wheel') === '2'));
  await tab.expect('wheel', '0');
});

test('a phone has a pad for two thumbs, and fingers on the picture', async (t) => {
  const tab = await Tab.open(await visitor(t, PHONE), game);
  const place = (/** @type {string} */ name) => tab.middle(`[data-press=${name}]`);
  for (const name of 'up down left right a b x y l r select start'.split(' ')) {
    await tab.touch('touchStart', await place(name));
    await tab.touch('touchEnd');
    if (name === 'start') break;
    await tab.expect('pad', name);
    await tab.expect('pad', '');
  }

  // This game reads Start, so that opens no menu.
  await tab.expect('pad', 'start');
  const [right, up, b, a] = await Promise.all(['right', 'up', 'b', 'a'].map(place));
  await tab.touch('touchStart', right, b);
  await tab.expect('pad', 'right b');
  await tab.touch('touchMove', { x: right.x, y: up.y }, a);
  await until(async () => (await tab.step(), tab.latest('pad') === 'up right a'));
  await tab.touch('touchEnd');
  await tab.expect('pad', '');

  const { x, y } = await tab.box('#screen');
  await tab.touch('touchStart', { x: x + 30.5, y: y + 40.5 }, { x: x + 300.5, y: y + 200.5 });
  await tab.expect('pointer', '30 40 left');
  await tab.expect('second', '300 200');
  await tab.touch('touchEnd');
  await tab.expect('second', 'nil');

  const before = Number(tab.latest('step'));
  await tab.touch('touchStart', await place('rewind'));
  await tab.step(5);
  await tab.touch('touchEnd');
  await tab.expect('step', String(before - 4));
});

test('the pad leaves the picture free, upright and on its side', async (t) => {
  const tab = await Tab.open(await visitor(t, PHONE), served(pack('roms/caves', 'caves.html')));
  for (const [name, width, height] of /** @type {const} */ ([
    ['upright', 390, 750],
    ['sideways', 800, 360],
  ])) {
    await tab.page.setViewportSize({ width, height });
    await tab.step(30);
    await tab.photograph(name);
    const picture = await tab.box('#screen');
    for (const part of ['#cross', '#face', '#tools', '[data-press=start]', '[data-press=r]']) {
      const box = await tab.box(part);
      const isBeside = box.x + box.width <= picture.x || box.x >= picture.x + picture.width;
      const isOver = box.y + box.height <= picture.y || box.y >= picture.y + picture.height;
      assert.ok(isBeside || isOver, `${part} hides the picture, ${name}`);
      assert.ok(box.x + box.width <= width && box.y + box.height <= height, `${part} is cut off`);
    }
  }
});

test("a gamepad's buttons and sticks come through Chromium's own driver", async (t) => {
  const joystick = await Joystick.plugIn(t);
  const browser = await chromium.launch({
    ...LAUNCH,
    env: { ...LAUNCH.env, ...joystick.environment },
  });
  t.after(() => browser.close());
  const tab = await Tab.open(await browser.newContext(), game);
  /** @type {(word: string, expected: string) => Promise<void>} */
  const becomes = (word, expected) =>
    until(
      async () => (await tab.step(), tab.latest(word) === expected),
      () => `${word} is ${tab.latest(word)}, not ${expected}`,
    );

  // An Xbox 360 pad's buttons, in the kernel's order. The ninth is Guide.
  for (const [number, name] of 'b a y x l r select start - l3 r3'.split(' ').entries()) {
    if (name === '-') continue;
    joystick.button(number, true);
    await becomes('pad', name);
    joystick.button(number, false);
    await becomes('pad', '');
  }
  joystick.axis(7, -1);
  await becomes('pad', 'up');
  joystick.axis(0, 0.3);
  joystick.axis(4, -1);
  await becomes('sticks', '0.3 -1.0');
  joystick.button(8, true);
  await until(async () => (await tab.step(), await tab.page.locator('.in-menu').count()));
});

test('a rumble reaches the motors, and stops', async (t) => {
  const before = () => {
    /** @type {GamepadHapticActuator['playEffect']} */
    const playEffect = async (_, effect) => {
      console.log(
        `motors ${effect?.strongMagnitude?.toFixed(1)} ${effect?.weakMagnitude?.toFixed(1)}`,
      );
      return 'complete';
    };
    const pad = {
      index: 2,
      connected: true,
      buttons: [],
      axes: [],
      vibrationActuator: { playEffect },
    };
    Object.assign(navigator, { getGamepads: () => [null, null, pad] });
  };
  const tab = await Tab.open(await visitor(t), game, { before });
  await tab.press('v');
  await tab.expect('motors', '1.0 0.5');
  await tab.step(60);
  await tab.expect('motors', '0.0 0.0');
});
