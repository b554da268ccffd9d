// Nothing that a game has saved is lost in a browser.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import * as web from './browser.js';

const { Tab, WORK, onDisk, packAs, served, until, visitor } = web;
const file = web.pack(web.TEST_ROM, 'game.html');
const game = served(file);

// These run in the page.
function fillLocalStorage() {
  for (let size = 1 << 23, count = 0; size; size >>= 1)
    try {
      localStorage.setItem(`another game's ${size} ${count++}`, 'x'.repeat(size));
    } catch {
      continue;
    }
}
function refuseDatabase() {
  indexedDB.open = () => {
    throw new DOMException('Access is denied.', 'SecurityError');
  };
}
function deafenTab() {
  BroadcastChannel.prototype.postMessage = () => {};
}

/** More in a row than the engine writes at once. */
const MANY = Array(6).fill('1');
/** In the open menu, brings back the latest one. */
const EARLIER_SAVE = ['ArrowUp', 'ArrowUp', 'Enter', 'Enter', 'ArrowDown', 'Enter'];

for (const [name, url, before] of /** @type {const} */ ([
  ['from a server', game, undefined],
  ['from a file', onDisk(file), undefined],
  ['with localStorage full', game, fillLocalStorage],
  ['with IndexedDB refused', game, refuseDatabase],
]))
  test(`the last moment's save outlasts a reload and a closed tab, ${name}`, async (t) => {
    const context = await visitor(t);
    const tab = await Tab.open(context, url, { before });
    await tab.press(...MANY);
    await tab.reload();
    await tab.expect('saved', '6 nil nil');

    await tab.press(...MANY);
    await tab.page.close({ runBeforeUnload: true });
    await until(() => tab.page.isClosed());
    const next = await Tab.open(context, url, { before });
    await next.expect('saved', '12 nil nil');
    await next.expect('last', '12 12');
    assert.equal(await next.page.locator('#notices > *').count(), 0);
  });

test('a save outlasts the browser, and a neighbour that clears localStorage', async () => {
  for (const expected of ['1 nil nil', '2 nil nil']) {
    const context = await chromium.launchPersistentContext(`${WORK}/profile`, web.LAUNCH);
    try {
      const tab = await Tab.open(context, game);
      await tab.press('1');
      await tab.expect('saved', expected);
      await until(() => tab.page.evaluate('localStorage.length === 0'));
      await tab.page.evaluate('localStorage.clear()');
    } finally {
      await context.close();
    }
  }
});

test('a hidden page stands still, and has saved before it is killed', async (t) => {
  const context = await visitor(t);
  const tab = await Tab.open(context, game);
  await tab.press(...MANY);
  // A headless browser never hides a page by itself.
  await tab.page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  const step = tab.latest('step');
  await tab.step(10);
  assert.equal(tab.latest('step'), step);

  const next = await Tab.open(context, game);
  await next.expect('saved', '6 nil nil');
  await next.expect('last', 'nil 6');
});

for (const [name, url] of [
  ['from a server', game],
  ['from a file', onDisk(file)],
])
  test(`two tabs merge their records, ${name}`, async (t) => {
    const context = await visitor(t);
    const [left, right] = [await Tab.open(context, url), await Tab.open(context, url)];
    await left.press('2');
    await until(async () => (await right.step(60), /Another copy/.test(right.lines.join())));
    await right.press('3');
    await until(async () => (await left.step(60), /Another copy/.test(left.lines.join())));
    await left.press('2');

    await right.reload();
    await right.expect('saved', 'nil 2 1');
    assert.deepEqual(
      await right.stored(),
      ['/saves/kawara-web-test.save'].concat(
        (await right.stored()).filter((path) => /\.(backup|owner)$/.test(path)),
      ),
    );
  });

test('two tabs that save at the same moment lose neither save', async (t) => {
  const context = await visitor(t);
  const left = await Tab.open(context, game, { before: deafenTab });
  const right = await Tab.open(context, game, { before: deafenTab });
  await left.press('2');
  await right.press('3');

  const next = await Tab.open(context, game);
  await next.expect('saved', 'nil nil 1');
  assert.match(await next.notice('clash').innerText(), /earlier save/);
  await next.press('3');
  await next.reload();
  assert.equal(await next.notice('clash').count(), 0);

  await next.page.click('#menu');
  await next.press(...EARLIER_SAVE);
  await next.expect('saved', 'nil 1 2');
});

test('games on one origin keep apart, and a new version of one finds its save', async (t) => {
  const context = await visitor(t);
  const manifests = [{ id: 'a' }, { id: 'a-v2' }, { title: 'One' }, { title: 'Two' }];
  for (const [number, manifest] of manifests.entries()) {
    const tab = await Tab.open(context, served(packAs(`apart-${number}`, manifest)));
    await tab.expect('saved', 'nil nil nil');
    await tab.press(...Array(number + 1).fill('1'));
    await tab.page.goto('about:blank');
  }
  const again = await Tab.open(context, served(packAs('renamed', { id: 'a', title: 'New' })));
  await again.expect('saved', '1 nil nil');
});

test('with all storage full, the player is told, and it is stored once there is room', async (t) => {
  const context = await visitor(t);
  const tab = await Tab.open(context, game);
  await tab.page.evaluate(fillLocalStorage);
  const session = await context.newCDPSession(tab.page);
  const origin = new URL(game).origin;
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await tab.press('1', '4');
  assert.match(await tab.notice('storage').innerText(), /storage is full, so your progress/);
  await tab.photograph('full');

  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await tab.notice('storage').waitFor({ state: 'detached' });
  await (await Tab.open(context, game)).expect('saved', '1 nil nil');
});

test('in a frame that may store nothing, the save can be taken elsewhere', async (t) => {
  fs.writeFileSync(
    `${WORK}/outer.html`,
    `<iframe src="${game}" sandbox="allow-scripts allow-downloads" width=640 height=480></iframe>`,
  );
  const context = await visitor(t);
  const tab = await Tab.open(context, served(`${WORK}/outer.html`));
  await tab.page.mouse.click(300, 400);
  await tab.press(...MANY);
  assert.match(await tab.notice('storage').innerText(), /store nothing, so your progress/);
  const downloading = tab.page.waitForEvent('download');
  await tab.notice('storage').getByText('Download the save').click();
  const download = await downloading;
  assert.equal(download.suggestedFilename(), 'kawara-web-test.save');
  await download.saveAs(`${WORK}/taken.save`);
  fs.copyFileSync(`${WORK}/taken.save`, `${WORK}/kawara-web-test.save`);
  const play = [web.TEST_ROM, '--saves', WORK, '--frames', '2', '--mute'];
  assert.match(web.kawara(...play), /^saved 6 nil nil$/m, 'on the desktop');

  const other = await Tab.open(context, game);
  await other.press('2');
  await other.page.setInputFiles('#save-file', 'README.md');
  await other.notice('save').getByText('is not a Kawara save').waitFor();
  await other.page.setInputFiles('#save-file', `${WORK}/taken.save`);
  await other.notice('save').getByText('Loaded').waitFor();
  await other.expect('saved', '6 nil nil');
  await other.page.click('#menu');
  await other.press(...EARLIER_SAVE);
  await other.expect('saved', '6 1 nil');
});

test('a page that has stored nothing asks before it is left', async (t) => {
  const tab = await Tab.open(await visitor(t), game, { before: refuseDatabase });
  await tab.page.evaluate(fillLocalStorage);
  await tab.press('1');
  await tab.notice('storage').waitFor();
  await tab.page.goto('about:blank');
  assert.equal(tab.latest('dialog'), 'beforeunload');
});
