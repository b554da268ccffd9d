// The WebAssembly module, and all that it imports: the disk, clocks, and somewhere to print.

/** @import { Bytes, Disk } from './disk.js' */

const WASI_BAD_FILE = 8;
const WASI_NOT_SUPPORTED = 52;

/**
 * The local clock's reading at some moment, as milliseconds since 1970.
 * @param {number} time
 */
function localTime(time) {
  return time - new Date(time).getTimezoneOffset() * 60000;
}

export class Module {
  /** @type {Record<string, (...values: number[]) => number>} See KWR_EXPORT in the C. */
  call = {};
  #memory = new WebAssembly.Memory({ initial: 0 });
  #printed = ['', ''];

  /**
   * @param {WebAssembly.Module} compiled
   * @param {Disk} disk
   * @param {WebAssembly.ModuleImports} [system] More of WASI, for a program that has a `main`.
   */
  async start(compiled, disk, system = {}) {
    /** @type {WebAssembly.ModuleImports} */
    const wasi = { ...this.#wasi(), ...system };
    for (const { name } of WebAssembly.Module.imports(compiled))
      wasi[name] ??= () => WASI_NOT_SUPPORTED;

    const page = {
      now: () => performance.now(),
      date: () => localTime(Date.now()) / 1000,
      random: () => crypto.getRandomValues(new Uint32Array(1))[0],
      ...this.#files(disk),
    };
    const { exports } = await WebAssembly.instantiate(compiled, {
      page,
      wasi_snapshot_preview1: wasi,
    });
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.call = /** @type {Module['call']} */ (exports);
    this.call._initialize?.();
  }

  /** Any call may grow the memory, and so empty the views that were made of this before. */
  get buffer() {
    return this.#memory.buffer;
  }

  /** @param {number} address */
  readText(address) {
    const rest = new Uint8Array(this.buffer, address >>> 0);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * Calls a function with a C string.
   * @param {string} text
   * @param {(address: number) => number} use
   */
  withText(text, use) {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const address = this.call.allocate(bytes.length);
    if (!address) throw new Error('out of memory');
    this.#bytes(address, bytes.length).set(bytes);
    const result = use(address);
    this.call.release(address);
    return result;
  }

  /** What it has printed since the last time. */
  takePrinted() {
    const [output, errors] = this.#printed;
    this.#printed = ['', ''];
    return { output, errors };
  }

  /**
   * JavaScript sees WebAssembly's numbers as signed, and addresses are not.
   * @param {number} address
   * @param {number} count
   */
  #bytes(address, count) {
    return new Uint8Array(this.buffer, address >>> 0, count >>> 0);
  }

  /** @param {Disk} disk */
  #files(disk) {
    /** @type {Map<number, Bytes>} */
    const handles = new Map();
    /** @param {Bytes | undefined} bytes */
    const open = (bytes) => {
      if (!bytes) return 0;
      let handle = 1;
      while (handles.has(handle)) handle++;
      handles.set(handle, bytes);
      return handle;
    };
    /** @param {number} handle */
    const bytesOf = (handle) => /** @type {Bytes} */ (handles.get(handle));

    /** @type {Record<string, (...values: number[]) => unknown>} */
    const calls = {
      open: (path) => open(disk.file(this.readText(path))?.bytes),
      list: (path) => {
        const names = disk.names(this.readText(path));
        return names.length && open(new TextEncoder().encode(`${names.join('\0')}\0`));
      },
      size: (handle) => bytesOf(handle).length,
      read: (handle, offset, to, count) =>
        this.#bytes(to, count).set(bytesOf(handle).subarray(offset, offset + count)),
      close: (handle) => handles.delete(handle),
      write: (path, from, count) =>
        disk.write(this.readText(path), this.#bytes(from, count).slice()),
      remove: (path) => {
        const exists = Boolean(disk.file(this.readText(path)));
        if (exists) disk.write(this.readText(path), null);
        return exists;
      },
      stamp: (path) => disk.stamp(this.readText(path)),
      modified: (path) => {
        const file = disk.file(this.readText(path));
        return file ? localTime(file.time) : 0;
      },
    };
    return calls;
  }

  /** The little that the C library needs. */
  #wasi() {
    const decoders = [new TextDecoder(), new TextDecoder()];
    /** @type {Record<string, (...values: number[]) => number>} */
    const calls = {
      fd_write: (file, pieces, count, written) => {
        if (file !== 1 && file !== 2) return WASI_BAD_FILE;
        const view = new DataView(this.buffer);
        let total = 0;
        for (let at = pieces >>> 0; count--; at += 8) {
          const piece = this.#bytes(view.getUint32(at, true), view.getUint32(at + 4, true));
          this.#print(file - 1, decoders[file - 1].decode(piece, { stream: true }));
          total += piece.length;
        }
        view.setUint32(written >>> 0, total, true);
        return 0;
      },
      fd_prestat_get: () => WASI_BAD_FILE,
      environ_sizes_get: (count, size) => {
        for (const address of [count, size]) this.#bytes(address, 4).fill(0);
        return 0;
      },
      clock_time_get: (_clock, _precision, time) => {
        new DataView(this.buffer).setBigUint64(time >>> 0, BigInt(Date.now()) * 1000000n, true);
        return 0;
      },
      proc_exit: (code) => {
        throw new Error(`the engine ended with code ${code}`);
      },
    };
    return calls;
  }

  /**
   * A script that prints in an endless loop must not use up the memory before it is stopped.
   * @param {number} stream
   * @param {string} text
   */
  #print(stream, text) {
    const MOST = 1 << 22;
    const all = this.#printed[stream] + text;
    this.#printed[stream] = all.length > 2 * MOST ? all.slice(-MOST) : all;
  }
}
