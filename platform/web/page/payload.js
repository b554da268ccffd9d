// What the page carries: the engine, packed with LZMA, and the game's ROM. Each comes as base64 in parts,
// which are script elements that never run. Counting those tells how much of the page has come.
import { element } from './dom.js';
import { fromBase64 } from './stores.js';

/**
 * What `kawara pack` wrote into the page's head (tools/kawara/pack/web.c).
 * @param {string} name
 */
export function packedFact(name) {
  return document.querySelector(`meta[name="kawara-${name}"]`)?.getAttribute('content') ?? null;
}

function allParts() {
  return Number(packedFact('engine-parts')) + Number(packedFact('rom-parts'));
}

/** Moves the loading bar until the browser has read the whole page. */
export async function awaitPayload() {
  const bar = /** @type {HTMLProgressElement} */ (element('progress'));
  const count = () => document.querySelectorAll('script[data-part]').length;
  const watcher = new MutationObserver(() => (bar.value = count()));
  bar.max = allParts() + 1;
  watcher.observe(document.body, { childList: true });
  if (document.readyState === 'loading')
    await new Promise((resolve) => {
      document.addEventListener('readystatechange', resolve, { once: true });
    });
  watcher.disconnect();

  bar.value = count();
  if (count() !== allParts() || !document.getElementById('end'))
    throw new Error('Only a part of this page has arrived. Load or download it again.');
}

/**
 * Takes the parts out of the page, which frees their memory.
 * @param {'engine' | 'rom'} name
 */
export function takePayload(name) {
  const parts = [...document.querySelectorAll(`script[data-part="${name}"]`)].map((part) => {
    part.remove();
    return fromBase64(part.textContent ?? '');
  });

  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/**
 * Runs platform/web/unpack.c, with both buffers after the end of its memory.
 * @param {Uint8Array} packed
 * @param {number} size
 */
async function unpack(packed, size) {
  const PAGE_BYTES = 65536;
  const unpacker = fromBase64(element('unpacker').textContent ?? '');
  const { exports } = (await WebAssembly.instantiate(unpacker)).instance;
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const from = memory.grow(Math.ceil((packed.length + size) / PAGE_BYTES)) * PAGE_BYTES;
  const to = from + packed.length;

  new Uint8Array(memory.buffer).set(packed, from);
  if (!(/** @type {Function} */ (exports.unpack)(to, size, from, packed.length)))
    throw new Error('the page is damaged');
  return new Uint8Array(memory.buffer, to, size);
}

export async function compileEngine() {
  try {
    const size = Number(packedFact('engine-bytes'));
    return await WebAssembly.compile(await unpack(takePayload('engine'), size));
  } catch (cause) {
    throw new Error(
      'This browser could not load the engine, which needs WebAssembly with SIMD and exceptions. ' +
        `A newer version should have them.\n\n${cause}`,
      { cause },
    );
  }
}
