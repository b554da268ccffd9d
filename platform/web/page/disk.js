// The files that the engine sees (platform/system/web_disk.c). They are all in memory, as the
// engine cannot wait for a promise. A folder exists for as long as it has files.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{bytes: Bytes, stamp: number, time: number}} DiskFile */

/**
 * From the root, with no "." and no empty names. The engine has already worked out "..".
 * @param {string} path
 */
function plainPath(path) {
  return `/${path
    .split('/')
    .filter((name) => name && name !== '.')
    .join('/')}`;
}

/**
 * @param {string} path
 * @returns {[folder: string, name: string]}
 */
export function splitPath(path) {
  const slash = path.lastIndexOf('/');
  return [path.slice(0, slash) || '/', path.slice(slash + 1)];
}

export class Disk {
  /** @type {Map<string, DiskFile>} */
  #files = new Map();
  /** @type {Map<string, Set<string>>} The names in each, where a folder's ends with a slash. */
  #folders = new Map();
  #lastStamp = 1;

  /**
   * Hears of what the engine writes, and with null of what it removes.
   * @type {(path: string, bytes: Bytes | null) => void}
   */
  onWrite = () => {};

  /**
   * By name, files that stand in for the first missing one that has their name.
   * @type {Map<string, {path: string, standsFor?: string}>}
   */
  standIns = new Map();

  /** @param {string} path */
  file(path) {
    path = plainPath(path);
    const standIn = !this.#files.has(path) && this.standIns.get(splitPath(path)[1]);
    return this.#files.get(standIn && (standIn.standsFor ??= path) === path ? standIn.path : path);
  }

  /** @param {string} folder */
  names(folder) {
    return [...(this.#folders.get(plainPath(folder)) ?? [])];
  }

  /**
   * Changes when the file does, and is zero where there is neither a file nor a folder.
   * @param {string} path
   */
  stamp(path) {
    return this.file(path)?.stamp ?? Number(this.#folders.has(plainPath(path)));
  }

  /**
   * Puts a file there, or with null takes it away, and tells nobody.
   * @param {string} path
   * @param {Bytes | null} bytes
   */
  put(path, bytes, time = Date.now()) {
    path = plainPath(path);
    if (bytes) this.#files.set(path, { bytes, stamp: ++this.#lastStamp, time });
    else if (!this.#files.delete(path)) return;

    for (let ending = ''; path !== '/'; ending = '/') {
      const [folder, name] = splitPath(path);
      const names = this.#folders.get(folder) ?? new Set();
      if (bytes) names.add(name + ending);
      else names.delete(name + ending);
      this.#folders.set(folder, names);
      if (!bytes && names.size) return;
      if (!bytes) this.#folders.delete(folder);
      path = folder;
    }
  }

  /**
   * @param {string} path
   * @param {Bytes | null} bytes
   */
  write(path, bytes) {
    this.put(path, bytes);
    this.onWrite(plainPath(path), bytes);
  }
}
