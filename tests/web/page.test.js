// The packed page: how it loads, what it shows, and how it fails.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import * as web from './browser.js';

const { Tab, WORK, kawara, onDisk, pack, routes, served, until, visitor } = web;
const starter = pack('roms/starter', 'starter.html');
const game = pack(web.TEST_ROM, 'game.html');

/**
 * Runs and jumps by real keys, and compares the window with `kawara render` of the same input.
 * @param {web.Tab} tab
 * @param {number} scale
 */
async function expectSameAsRender(tab, scale) {
  await tab.page.keyboard.down('ArrowRight');
  await tab.step(56);
  await tab.page.keyboard.down('z');
  await tab.step(17);
  const [replay, picture] = [`${WORK}/run.replay`, `${WORK}/run.png`];
  fs.writeFileSync(replay, 'seed 1\n0 pads=none\n2 key.right\n58 key.right key.z\n75 end\n');
  kawara('render', 'roms/starter', '--input', replay, '--frame', '75', '-o', picture);
  await tab.expectPicture(picture, scale);
}

test('from a file, it equals kawara render and fetches nothing', async (t) => {
  const tab = await Tab.open(await visitor(t), onDisk(starter));
  await expectSameAsRender(tab, 2);
  await tab.photograph('desktop');
  assert.deepEqual(tab.requests, [onDisk(starter)]);
  await tab.page.click('#show-about');
  await tab.photograph('about');
});

test('pixels are whole on a monitor that is scaled by a fraction', async (t) => {
  const args = [...web.LAUNCH.args, '--force-device-scale-factor=1.25', '--window-size=840,760'];
  const browser = await chromium.launch({ ...web.LAUNCH, args });
  t.after(() => browser.close());
  const context = await browser.newContext({ viewport: null });
  await expectSameAsRender(await Tab.open(context, served(starter)), 3);
});

test("the zip plays in another site's frame of just its size, as on itch.io", async (t) => {
  const zip = pack('roms/starter', 'starter.zip');
  execFileSync('unzip', ['-q', zip, '-d', `${WORK}/unzipped`]);
  assert.deepEqual(fs.readdirSync(`${WORK}/unzipped`), ['index.html']);
  assert.ok(fs.readFileSync(`${WORK}/unzipped/index.html`).equals(fs.readFileSync(starter)));

  const inner = served(`${WORK}/unzipped/index.html`, 'games.test');
  fs.writeFileSync(
    `${WORK}/outer.html`,
    `<!doctype html><link rel=icon href="data:,"><body style="margin: 60px 80px; height: 3000px">
     <iframe src="${inner}" width=640 height=480 style="border: 0"></iframe>`,
  );
  const outer = served(`${WORK}/outer.html`, 'shop.test');
  const tab = await Tab.open(await visitor(t), outer);
  await tab.page.mouse.click(400, 300);
  await until(() => tab.frame.evaluate('document.hasFocus()'));
  await expectSameAsRender(tab, 2);

  await tab.press('ArrowDown', 'Space', 'PageDown');
  assert.equal(await tab.page.evaluate('scrollY'), 0);
  assert.deepEqual(tab.requests, [outer, inner]);
});

test('the player with a small game is under 800 KB gzipped', (t) => {
  const size = gzipSync(fs.readFileSync(starter)).length;
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 800000, `${size} bytes`);
});

test('markup in a title or a description stays text', async (t) => {
  const title = '</title><script>window.ran = 1</script> &amp; "瓦"';
  const description = '"><img src=x onerror="window.ran = 1"><!--kawara:rom--> $& \'';
  const page = web.packAs('markup', { id: 'markup', title, description, author: description });
  const tab = await Tab.open(await visitor(t), served(page));
  assert.equal(await tab.page.title(), title);
  for (const place of ['loading', 'about']) {
    assert.equal(await tab.page.textContent(`#${place}-title`), title);
    assert.equal(await tab.page.textContent(`#${place}-description`), description);
  }
  assert.equal(await tab.page.evaluate('window.ran'), undefined);
  assert.equal(tab.requests.length, 1);
});

test('the bar follows the download, and a page that is cut off says so', async (t) => {
  const bytes = fs.readFileSync(starter);
  /** @type {import('node:http').ServerResponse | undefined} */
  let slow;
  routes.set('/slow.html', (response) => (slow = response).write(bytes.subarray(0, 400000)));
  const tab = new Tab(await (await visitor(t)).newPage());
  await tab.page.goto(served(`${web.BUILD}/slow.html`), { waitUntil: 'commit' });
  const shown = async () => Number(await tab.page.evaluate('window.progress?.position'));

  await until(async () => (await shown()) > 0);
  slow?.write(bytes.subarray(400000, 800000));
  await until(async () => (await shown()) > 0.45);
  assert.ok((await shown()) < 0.9 && (await tab.page.isVisible('#progress')));
  slow?.end();
  await tab.shows('stopped');
  assert.match(await tab.page.innerText('#stopped'), /Only a part of this page/);
});

test('a browser with no WebAssembly is told so', async (t) => {
  const before = () => Reflect.deleteProperty(window, 'WebAssembly');
  const tab = await Tab.open(await visitor(t), served(game), { before, view: 'stopped' });
  assert.match(await tab.page.innerText('#stopped'), /needs WebAssembly/);
});

test("a script's error shows as text, and the game can start again", async (t) => {
  const tab = await Tab.open(await visitor(t), served(game));
  await tab.press('e');
  assert.match(await tab.notice('failure').innerText(), /main\.lua:\d+: <b>broken<\/b>/);
  await tab.photograph('error');
  await tab.page.getByText('Start again').click();
  await tab.step();
  assert.equal(await tab.notice('failure').count(), 0);
  await tab.press('1');
  await tab.expect('saved', '1 nil nil');

  await tab.press('u');
  await tab.page.getByText('Play again').click();
  await tab.expect('last', '1 nil');
});

test('every kind of endless loop ends in the usual message', async (t) => {
  const tab = await Tab.open(await visitor(t), served(game));
  for (const key of ['h', 'j', 'k', 'l', 'm']) {
    await tab.press(key);
    assert.match(await tab.notice('failure').innerText(), /main\.lua:\d+: .* is this loop endless/);
    await tab.page.getByText('Start again').click();
    await tab.step();
  }
});

test('full screen comes by its button, by F11, and when the game asks', async (t) => {
  const tab = await Tab.open(await visitor(t), served(game));
  /** @param {string} full */
  const becomes = (full) => until(async () => (await tab.step(), tab.latest('full') === full));
  await tab.page.click('#full-screen');
  await becomes('true');
  await tab.press('F11');
  await becomes('false');
  await tab.press('f');
  await becomes('true');
});

test('it rewinds, and a state from the menu outlasts a reload', async (t) => {
  const tab = await Tab.open(await visitor(t), served(game));
  const stepNow = async () => (await tab.step(), Number(tab.latest('step')));
  await tab.step(200);
  const before = await stepNow();
  await tab.page.keyboard.down('F9');
  await tab.step(50);
  await tab.page.keyboard.up('F9');
  assert.equal(await stepNow(), before - 49);

  await tab.page.click('#menu');
  await tab.press('ArrowDown', 'Enter');
  await tab.photograph('menu');
  await tab.press('Enter');
  await until(async () => (await tab.stored()).some((name) => name.endsWith('.state')));
  await tab.reload();
  await tab.page.click('#menu');
  await tab.press('ArrowDown', 'ArrowDown', 'Enter', 'Enter');
  assert.ok((await stepNow()) >= before - 49);
});

test("it runs on the browser's own frames, and sends a tone to the speaker", async (t) => {
  const before = () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (/** @type {number} */ when) {
      if (this.buffer?.getChannelData(0).some((sample) => sample > 0.05)) console.log('loud yes');
      start.call(this, when);
    };
  };
  const tab = await Tab.open(await visitor(t), served(game, 'plain.test'), {
    realTime: true,
    before,
  });
  await until(() => Number(tab.latest('step')) > 5);
  assert.equal(tab.latest('loud'), undefined);
  await until(async () => (await tab.page.keyboard.press('n'), tab.latest('loud')));
});
