// Steady steps on any monitor, and sound with no clicks. Neither test reads a real clock.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Clock } from '../../platform/web/page/clock.js';
import { BUILD, routes, served, visitor } from './browser.js';

/**
 * The steps in each frame of a minute, by timestamps that jitter and are cut to whole milliseconds.
 * @param {number} rate
 */
function stepsAt(rate) {
  const clock = new Clock();
  return Array.from({ length: Math.round(60 * rate) }, (_, frame) =>
    clock.take(Math.floor(1000 + (frame * 1000) / rate + 0.4 * Math.sin(frame * frame))),
  );
}

test('any monitor gets sixty steps a second, as evenly as it can show them', () => {
  for (const rate of [24, 30, 50, 59.94, 60, 75, 90, 119.88, 120, 144, 165, 240, 360, 500]) {
    const steps = stepsAt(rate);
    const total = steps.reduce((sum, count) => sum + count);
    assert.ok(Math.abs(total - 3600) <= 2, `${total} steps at ${rate} Hz`);
    assert.ok(
      Math.max(...steps) <= Math.ceil(60 / rate) + Number(rate === 50),
      `bunched at ${rate}`,
    );
  }
  for (const rate of [30, 60, 120, 240]) {
    const steps = stepsAt(rate).slice(4);
    const period = Math.ceil(rate / 60);
    assert.ok(
      steps.every((count, i) => count === steps[i % period]),
      `uneven at ${rate} Hz`,
    );
  }
  assert.equal(stepsAt(59.94).filter((count) => count !== 1).length, 4);
});

test('after a stall the game does not race', () => {
  const clock = new Clock();
  assert.deepEqual(
    [0, 17, 67, 5000, 5017].map((now) => clock.take(now)),
    [1, 1, 3, 1, 1],
  );
});

/**
 * Runs in the page: gives a sine to a speaker in steps, with the browser's own mixer behind it.
 * @param {{speed: number, gaps: number[][]}} plan The game's speed, and steps that do not come.
 */
async function record({ speed, gaps }) {
  const address = '/speaker.js';
  const { Speaker } = await import(address);
  const context = new OfflineAudioContext(2, 12 * 48000, 48000);
  const speaker = new Speaker(context);
  let frame = 0;
  for (let step = 1; step < 11.9 * 60 * speed; step++) {
    if (gaps.some(([first, last]) => step >= first && step <= last)) continue;
    void context.suspend(step / 60 / speed).then(() => {
      const sine = (/** @type {number} */ at) => 30000 * Math.sin(at / 35);
      speaker.play(Int16Array.from({ length: 1600 }, (_, i) => sine(frame + (i >> 1))));
      frame += 800;
      return context.resume();
    });
  }

  const sound = (await context.startRendering()).getChannelData(1);
  let steepest = 0;
  let starts = 0;
  for (let i = 2; i < sound.length; i++) {
    steepest = Math.max(steepest, Math.abs(sound[i] - sound[i - 1]));
    starts += Number(sound[i] !== 0 && sound[i - 1] === 0 && sound[i - 2] === 0);
  }
  return { steepest, starts };
}

test('sound has no clicks, whether the clocks drift or the game stops', async (t) => {
  routes.set('/empty.html', (response) => response.end('<!doctype html>'));
  routes.set('/speaker.js', (response) => {
    response.setHeader('Content-Type', 'text/javascript');
    response.end(fs.readFileSync('platform/web/page/speaker.js'));
  });
  const page = await (await visitor(t)).newPage();
  await page.goto(served(`${BUILD}/empty.html`));

  // The sine itself moves by 0.026 a sample, and a fade adds 0.004.
  for (const [speed, gaps, starts] of /** @type {[number, number[][], number][]} */ ([
    [1, [], 1],
    [0.9965, [], 1],
    [1.0035, [], 1],
    [
      1,
      [
        [100, 101],
        [200, 210],
        [400, 500],
      ],
      3,
    ],
    [1.03, [], 3],
  ])) {
    const heard = await page.evaluate(record, { speed, gaps });
    assert.ok(
      heard.steepest < 0.031,
      `a jump of ${heard.steepest} at speed ${speed}, gaps ${gaps}`,
    );
    assert.equal(heard.starts, starts, `starts at speed ${speed}, gaps ${gaps}`);
  }
});
