// Runs a program with a `main`, such as the probe, on the page's own disk and imports. It sees the
// files that its arguments name, and may write the one after --save.
// Usage: node tools/web/run.js PROGRAM.wasm [ARGUMENT]...
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { Disk } from '../../platform/web/page/disk.js';
import { Module } from '../../platform/web/page/module.js';

const words = process.argv.slice(2);
const disk = new Disk();
const program = new Module();

/** @param {string} path */
function copyIn(path) {
  if (statSync(path).isFile()) disk.put(path, new Uint8Array(readFileSync(path)));
  else for (const name of readdirSync(path)) copyIn(`${path}/${name}`);
}
words.slice(1).filter(existsSync).forEach(copyIn);
/** @type {Disk['onWrite']} */
const copyOut = (_, bytes) => writeFileSync(words[words.indexOf('--save') + 1], bytes ?? '');
disk.onWrite = copyOut;

const texts = words.map((word) => Buffer.from(`${word}\0`));
/** @type {Record<string, (...values: number[]) => number>} */
const system = {
  args_sizes_get(count, size) {
    Buffer.from(program.buffer).writeUInt32LE(texts.length, count);
    Buffer.from(program.buffer).writeUInt32LE(Buffer.concat(texts).length, size);
    return 0;
  },
  args_get(pointers, at) {
    const memory = Buffer.from(program.buffer);
    texts.forEach((text, i) => {
      memory.writeUInt32LE(at, pointers + 4 * i);
      at += text.copy(memory, at);
    });
    return 0;
  },
};

await program.start(await WebAssembly.compile(readFileSync(words[0])), disk, system);
try {
  program.call._start();
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
const { output, errors } = program.takePrinted();
process.stdout.write(output);
process.stderr.write(errors);
