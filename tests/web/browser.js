// What the tests of the page share: packing, a server on loopback, and Chromium.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

/** @import { AddressInfo } from 'node:net' */
/** @import { ServerResponse } from 'node:http' */
/** @import { BrowserContext, BrowserContextOptions, Frame, Page } from 'playwright-core' */

export const BUILD = path.resolve(process.env.BUILD ?? 'build');
export const WORK = path.join(BUILD, 'test-web', path.basename(process.argv[1], '.test.js'));
export const TEST_ROM = 'tests/web/rom';
// In milliseconds. It only keeps a test that fails from waiting for ever.
const PATIENCE = Number(process.env.PATIENCE ?? 120000);
export const PHONE = {
  viewport: { width: 390, height: 750 },
  deviceScaleFactor: 3,
  isMobile: true,
  hasTouch: true,
};
fs.rmSync(WORK, { recursive: true, force: true });
fs.mkdirSync(WORK, { recursive: true });

/** @param {string[]} words */
export function kawara(...words) {
  const env = { ...process.env, SDL_VIDEODRIVER: 'dummy' };
  return execFileSync(path.join(BUILD, 'kawara'), words, { encoding: 'utf8', stdio: 'pipe', env });
}

/**
 * Gives the file that it wrote.
 * @param {string} rom
 * @param {string} name
 */
export function pack(rom, name) {
  kawara('pack', rom, '--target', 'web', '--dist', BUILD, '-o', path.join(WORK, name));
  return path.join(WORK, name);
}

/**
 * The test's ROM under another manifest, packed.
 * @param {string} name
 * @param {object} manifest
 */
export function packAs(name, manifest) {
  const folder = path.join(WORK, `${name}-source`, 'game');
  fs.cpSync(TEST_ROM, folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'game.json'), JSON.stringify(manifest));
  return pack(folder, `${name}.html`);
}

/** @type {Map<string, (response: ServerResponse) => void>} Paths with an answer of their own. */
export const routes = new Map();
const server = createServer(({ url = '' }, response) => {
  const file = path.join(BUILD, path.normalize(url));
  if (routes.has(url)) routes.get(url)?.(response);
  else if (fs.existsSync(file)) response.end(fs.readFileSync(file));
  else response.writeHead(404).end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');
export const PORT = /** @type {AddressInfo} */ (server.address()).port;

/**
 * Any name that ends in .test leads to that server, and is to the browser a site of its own with
 * none of the privileges of loopback.
 * @param {string} file
 */
export const served = (file, host = '127.0.0.1') =>
  `http://${host}:${PORT}/${path.relative(BUILD, file)}`;
/** @param {string} file */
export const onDisk = (file) => pathToFileURL(file).href;

export const LAUNCH = {
  executablePath:
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
  env: {
    ...process.env,
    DBUS_SYSTEM_BUS_ADDRESS: 'disabled:',
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
  },
  args: [
    ...['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking'],
    ...['--disable-component-update', '--disable-sync', '--no-proxy-server'],
    '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ],
};

/** @type {ReturnType<typeof chromium.launch> | undefined} */
let launched;
after(async () => {
  await (await launched)?.close();
  server.closeAllConnections();
  server.close();
});

/**
 * A visitor with empty storage, until the test ends.
 * @param {import('node:test').TestContext} test
 * @param {BrowserContextOptions} options
 */
export async function visitor(test, options = {}) {
  const browser = await (launched ??= chromium.launch(LAUNCH));
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  test.after(() => context.close());
  return context;
}

/** Runs in the page: frames come only when a test asks, and seeds are 1, so it knows the run. */
function takeOverTime() {
  /** @type {FrameRequestCallback | null} */
  let waiting = null;
  let now = 0;
  window.requestAnimationFrame = (callback) => ((waiting = callback), 1);
  window.cancelAnimationFrame = () => (waiting = null);
  /** @param {number} count */
  const runFrames = (count) => {
    while (count--) waiting?.((now += 1000 / 60));
  };
  Object.assign(window, { runFrames });

  const fill = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) => (array?.byteLength === 4 ? array : fill(array));
}

/**
 * Waits for something that the browser does in its own time.
 * @param {() => unknown} holds
 * @param {() => string} [what]
 */
export async function until(holds, what = () => String(holds)) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < PATIENCE / 50, `never came true: ${what()}`);
    await sleep(50);
  }
}

/** A page with a game in it. */
export class Tab {
  /** @type {string[]} What the game has printed. */
  lines = [];
  /** @type {string[]} */
  requests = [];
  /** @type {import('playwright-core').CDPSession | undefined} */
  session;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** @type {Frame} */
    this.frame = page.mainFrame();
    page.on('console', (message) => this.lines.push(...message.text().split('\n')));
    page.on('request', (request) => this.requests.push(request.url()));
    page.on('pageerror', (error) => assert.fail(error));
    page.on('dialog', (dialog) => {
      this.lines.push(`dialog ${dialog.type()}`);
      void dialog.accept();
    });
  }

  /**
   * @param {BrowserContext} context
   * @param {string} url
   * @param {{realTime?: boolean, before?: () => void, view?: string}} options
   */
  static async open(context, url, { realTime, before, view = 'playing' } = {}) {
    const tab = new Tab(await context.newPage());
    if (!realTime) await tab.page.addInitScript(takeOverTime);
    if (before) await tab.page.addInitScript(before);
    await tab.page.goto(url);
    tab.frame = tab.page.frames().at(-1) ?? tab.frame;
    await tab.shows(view);
    if (!realTime) await tab.step(2);
    return tab;
  }

  /** @param {string} view */
  async shows(view) {
    await this.frame.waitForSelector(`body[data-view=${view}]`, { state: 'attached' });
  }

  async reload() {
    await this.page.reload();
    await this.shows('playing');
    this.lines = [];
    await this.step(2);
  }

  async step(count = 1) {
    await this.frame.evaluate(`runFrames(${count})`);
  }

  /**
   * Taps each key, with a step for it and one without.
   * @param {string[]} keys
   */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.step(2);
    }
  }

  /**
   * The rest of the latest line that began with that word.
   * @param {string} word
   */
  latest(word) {
    const line = this.lines.findLast((text) => `${text} `.startsWith(`${word} `));
    return line?.slice(word.length).trim();
  }

  /**
   * After one more step.
   * @param {string} word
   * @param {string} expected
   */
  async expect(word, expected) {
    await this.step();
    assert.equal(this.latest(word), expected, word);
  }

  /** @returns {Promise<string[]>} The paths in the test ROM's database. */
  async stored() {
    return this.frame.evaluate(
      () =>
        new Promise((resolve) => {
          const opening = indexedDB.open('kawara kawara-web-test');
          opening.onsuccess = () => {
            const request = opening.result.transaction('versions').objectStore('versions').getAll();
            request.onsuccess = () => resolve(request.result.map((version) => version.path));
            opening.result.close();
          };
        }),
    );
  }

  /** @param {string} subject */
  notice(subject) {
    return this.frame.locator(`#notices [data-subject=${subject}]`);
  }

  /**
   * Real touches: these fingers are down, and no others.
   * @param {'touchStart' | 'touchMove' | 'touchEnd'} type
   * @param {{x: number, y: number}[]} fingers
   */
  async touch(type, ...fingers) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = fingers.map((finger, id) => ({ ...finger, id }));
    await this.session.send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  /** @param {string} selector */
  async box(selector) {
    const box = await this.frame.locator(selector).boundingBox();
    assert.ok(box, `${selector} does not show`);
    return box;
  }

  /** @param {string} selector */
  async middle(selector) {
    const { x, y, width, height } = await this.box(selector);
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** @param {string} name For a person to look at, in the test's folder. */
  async photograph(name) {
    return this.page.screenshot({ path: path.join(WORK, `${name}.png`), fullPage: true });
  }

  /**
   * The window must show that picture in its middle, with every pixel `scale` times as large.
   * @param {string} file
   * @param {number} scale
   */
  async expectPicture(file, scale) {
    const pictures = [await this.page.screenshot(), fs.readFileSync(file)].map((png) => [...png]);
    const differing = await this.page.evaluate(async ([pngs, times]) => {
      const [shown, wanted] = await Promise.all(
        pngs.map(async (png) => {
          const bitmap = await createImageBitmap(new Blob([new Uint8Array(png)]));
          const { width, height } = bitmap;
          const context = new OffscreenCanvas(width, height).getContext('2d');
          context?.drawImage(bitmap, 0, 0);
          const bytes = context?.getImageData(0, 0, width, height).data ?? new Uint8Array();
          return { width, height, pixels: new Uint32Array(bytes.buffer) };
        }),
      );
      const left = (shown.width - wanted.width * times) >> 1;
      const top = (shown.height - wanted.height * times) >> 1;
      let count = 0;
      for (let y = 0; y < wanted.height * times; y++)
        for (let x = 0; x < wanted.width * times; x++) {
          const pixel = wanted.pixels[Math.floor(y / times) * wanted.width + Math.floor(x / times)];
          count += Number(shown.pixels[(top + y) * shown.width + left + x] !== pixel);
        }
      return wanted.pixels.length ? count : -1;
    }, /** @type {[number[][], number]} */ ([pictures, scale]));
    assert.equal(differing, 0, 'pixels that differ');
  }
}
