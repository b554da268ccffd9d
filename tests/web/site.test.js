// What `make site` builds.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import {
  BUILD,
  PHONE,
  TEST_ROM,
  Tab,
  WORK,
  kawara,
  onDisk,
  served,
  until,
  visitor,
} from './browser.js';

const front = `${BUILD}/site/index.html`;

/**
 * As from a file manager.
 * @param {Tab} tab
 * @param {string} view That it leads to.
 * @param {string[]} files
 */
async function drop(tab, view, ...files) {
  await tab.page.evaluate("document.body.dataset.view = 'loading'");
  const session = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files: files.map((file) => path.resolve(file)), dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (['dragEnter', 'dragOver', 'drop']))
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
  await tab.page.waitForSelector('body:not([data-view=loading])', { state: 'attached' });
  const shown = await tab.page.getAttribute('body', 'data-view');
  assert.equal(shown, view, await tab.page.innerText('#stop-reason'));
  await tab.step(2);
}

/** @param {import('playwright-core').BrowserContext} context */
async function openFront(context, url = served(front)) {
  const tab = await Tab.open(context, url, { view: 'welcome' });
  await tab.page.waitForSelector('.visiting');
  return tab;
}

test('every sample has a picture, plays, and leads back', async (t) => {
  const tab = await openFront(
    await visitor(t, { viewport: { width: 1280, height: 800 } }),
    onDisk(front),
  );
  await tab.photograph('desktop');
  const links = await tab.page.$$eval('#samples a', (all) =>
    all.map((a) => a.getAttribute('href')),
  );
  const samples = fs.readdirSync('roms').filter((name) => name !== 'menu');
  assert.deepEqual([...links].sort(), samples.map((name) => `${name}.html`).sort());
  assert.ok(await tab.page.evaluate('[...document.images].every((image) => image.naturalWidth)'));

  for (const link of links) {
    await tab.page.goto(onDisk(`${BUILD}/site/${link}`));
    await tab.shows('playing');
    await tab.step(20);
    await tab.press('z');
    await tab.step(40);
    const colors = await tab.page.$eval('canvas', (canvas) => {
      const bytes = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data;
      return new Set(new Uint32Array(bytes?.buffer ?? [])).size;
    });
    assert.ok(colors > 4, `${link} shows ${colors} colours`);
    assert.equal(await tab.page.locator('#notices > *').count(), 0, String(link));
  }
  await tab.page.click('#home');
  await tab.shows('welcome');
  assert.ok(tab.requests.every((url) => url.startsWith(onDisk(`${BUILD}/site`))));
});

test('the front page fits a phone', async (t) => {
  const tab = await openFront(await visitor(t, { ...PHONE, deviceScaleFactor: 2 }));
  await tab.photograph('phone');
  assert.equal(
    await tab.page.evaluate('document.documentElement.scrollWidth'),
    PHONE.viewport.width,
  );
});

test('a dropped ROM plays and saves, packed or as a folder', async (t) => {
  const tab = await openFront(await visitor(t));
  kawara('pack', TEST_ROM, '-o', `${WORK}/瓦 game.kawara`);
  await drop(tab, 'playing', `${WORK}/瓦 game.kawara`);
  await tab.press('1');
  await drop(tab, 'playing', TEST_ROM);
  await tab.press('1');
  await tab.expect('saved', '2 nil nil');
  await tab.page.click('#home');
  await tab.shows('welcome');
});

test('a dropped map equals kawara render, with its art in folders or loose', async (t) => {
  const tab = await openFront(await visitor(t, { viewport: { width: 640, height: 480 } }));
  await tab.page.addStyleTag({ content: '#tools { opacity: 0 }' });
  const [map, picture] = ['roms/keep/vale.tmx', `${WORK}/map.png`];
  kawara('render', map, '--size', '320x240', '--frame', '2', '-o', picture);

  await drop(tab, 'playing', map, 'roms/keep/art');
  await tab.expectPicture(picture, 2);
  await drop(tab, 'stopped', map);
  assert.match(await tab.page.innerText('#stopped'), /vale\.tmx.*\.tsx/s);
  await tab.photograph('missing-art');
  await drop(
    tab,
    'playing',
    ...fs.readdirSync('roms/keep/art').map((name) => `roms/keep/art/${name}`),
  );
  await tab.expectPicture(picture, 2);

  await drop(tab, 'playing', map, 'roms/keep/hall.tmx', 'roms/keep/art');
  await tab.page.selectOption('#chooser', 'vale.tmx');
  await tab.step(2);
  await tab.expectPicture(picture, 2);
});

test('what does not open says why', async (t) => {
  const tab = await openFront(await visitor(t));
  await tab.page.setInputFiles('#picked-files', 'LICENSE');
  await until(async () => /no map among/.test(await tab.page.innerText('#stopped')));
  fs.writeFileSync(`${WORK}/<i>cut.kawara`, 'PK');
  await drop(tab, 'stopped', `${WORK}/<i>cut.kawara`);
  assert.match(await tab.page.innerText('#stopped'), /<i>cut\.kawara: .*zip/);
  await tab.page.getByRole('button', { name: 'Back' }).click();
  await tab.shows('welcome');
});
