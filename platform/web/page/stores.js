// The two places in which a browser keeps versions of files. storage.js says how they are used.
// Both formats are in docs/web.md, and players' saves depend on them.

/** @import { Bytes } from './disk.js' */

/**
 * @typedef {object} Version One writing of a file.
 * @property {string} path
 * @property {Bytes | null} bytes Null if the file was removed.
 * @property {number} time
 * @property {Mark[]} seen What its writer knew of: first itself, and then the latest version by
 *   each of the other writers.
 */
/** @typedef {[writer: string, serial: number]} Mark */

/**
 * Whether a version is the marked one, or was written in knowledge of it.
 * @param {Version} version
 * @param {string} path
 * @param {Mark} mark
 */
export function covers(version, path, [writer, serial]) {
  return version.path === path && version.seen.some(([w, s]) => w === writer && s >= serial);
}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {Bytes} bytes */
function toBase64(bytes) {
  const PIECE = 8192;
  let binary = '';
  for (let at = 0; at < bytes.length; at += PIECE)
    binary += String.fromCharCode(...bytes.subarray(at, at + PIECE));
  return btoa(binary);
}

/** localStorage, which is small but takes a file at once. Any method may throw. */
export class Journal {
  #prefix;

  /** @param {string} area */
  constructor(area) {
    this.#prefix = `kawara ${JSON.stringify(area)} `;
  }

  /** An entry that makes no sense is left where it is. */
  read() {
    return this.#keys().flatMap(({ key, path }) => {
      try {
        const { seen, time, bytes } = JSON.parse(localStorage.getItem(key) ?? '');
        return seen[0].length === 2 ? [{ path, seen, time, bytes: fromBase64(bytes) }] : [];
      } catch {
        return [];
      }
    });
  }

  /** @param {Version} version */
  add({ path, seen, time, bytes }) {
    if (!bytes) return;
    const key = this.#prefix + JSON.stringify([path, ...seen[0]]);
    localStorage.setItem(key, JSON.stringify({ seen, time, bytes: toBase64(bytes) }));
  }

  /** @param {(path: string, mark: Mark) => boolean} isNeedless */
  drop(isNeedless) {
    for (const { key, path, mark } of this.#keys())
      if (isNeedless(path, mark)) localStorage.removeItem(key);
  }

  /** @returns {{key: string, path: string, mark: Mark}[]} */
  #keys() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => {
        const [path, writer, serial] = JSON.parse(key.slice(this.#prefix.length));
        return { key, path, mark: [writer, serial] };
      });
  }
}

/** IndexedDB, which is roomy but takes its time. Any method may reject. */
export class Database {
  #name;
  /** @type {IDBDatabase | null} */
  #connection = null;

  /** @param {string} area */
  constructor(area) {
    this.#name = `kawara ${area}`;
  }

  /** @returns {Promise<Version[]>} */
  async read() {
    const request = (await this.#open()).transaction('versions').objectStore('versions').getAll();
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  /**
   * Stores all of them in place of what they cover, or none. With the database open, the browser
   * has the whole transaction before this returns, so a page that is closing can still do it.
   * @param {Version[]} versions
   */
  async write(versions) {
    const connection = this.#connection ?? (await this.#open());
    const transaction = connection.transaction('versions', 'readwrite', { durability: 'strict' });
    const store = transaction.objectStore('versions');
    try {
      for (const version of versions) {
        const { path, seen } = version;
        for (const [writer, serial] of seen)
          store.delete(IDBKeyRange.bound([path, writer, 0], [path, writer, serial]));
        if (version.bytes) store.put(version, [path, ...seen[0]]);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    transaction.commit();

    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @returns {Promise<IDBDatabase>} */
  #open() {
    const PATIENCE = 10000;
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.#name, 1);
      const timer = setTimeout(() => reject(new Error('the storage does not answer')), PATIENCE);
      request.onupgradeneeded = () => request.result.createObjectStore('versions');
      request.onerror = () => {
        clearTimeout(timer);
        reject(request.error);
      };
      request.onsuccess = () => {
        clearTimeout(timer);
        const connection = (this.#connection = request.result);
        connection.onclose = connection.onversionchange = () => {
          connection.close();
          this.#connection = null;
        };
        resolve(connection);
      };
    });
  }
}
