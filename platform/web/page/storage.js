// Keeps the disk's folder of saves in the browser, so that no progress is lost.
//
// Files live in IndexedDB, in a database for each game. A page may be closed before a transaction
// ends, so saves and settings first go to a journal in localStorage, which takes them at once.
// Either of the two is enough. While both fail, the player is told and the writing is tried again.
//
// Tabs cannot lock each other out in the middle of a step. So nothing is overwritten: each writing
// is a new version, which names the versions that its tab knew of (a version vector) and replaces
// only those. Tabs tell each other of their versions, and the engine then merges saves as it does
// for two copies on a desktop. If two were written with no knowledge of each other, the later one
// shows, and the other is kept aside as an earlier save.
import { splitPath } from './disk.js';
import { covers, Database, Journal } from './stores.js';

/** @import { Bytes, Disk } from './disk.js' */
/** @import { Mark, Version } from './stores.js' */

export const SAVES = '/saves'; // As kwr_system_data_folder says.

const SAVE_NAME = /^(.*\.save)(\.(kept|rewound|unread)\d+)?$/;
const SMALL_FILE_BYTES = 4096;
const RETRY_MILLISECONDS = 3000;
// Each visit is a writer. To forget one at worst keeps an old save aside for no reason.
const MOST_WRITERS = 32;

/** @param {Version} version */
function isSave(version) {
  return SAVE_NAME.test(version.path);
}

/**
 * @param {Bytes | null | undefined} a
 * @param {Bytes} b
 */
function sameBytes(a, b) {
  return a?.length === b.length && a.every((byte, i) => byte === b[i]);
}

export class Keeper {
  /**
   * Hears when files are in neither store, and with null when all are safe again.
   * @type {(trouble: {error: unknown, losesSave: boolean} | null) => void}
   */
  onTrouble = () => {};
  /** Hears that two tabs' saves clashed. */
  onClash = () => {};

  #disk;
  #journal;
  #database;
  #channel;
  #writer = crypto.getRandomValues(new Uint32Array(2)).join('-');
  #serial = 0;
  /** @type {Map<string, Version[]>} For each path, those that no other covers, the latest first. */
  #heads = new Map();
  /** @type {Version[]} Not yet in the database. */
  #waiting = [];
  /** @type {WeakSet<Version>} */
  #inJournal = new WeakSet();
  /** @type {WeakMap<Version, unknown>} Why the database would not take them. */
  #refusals = new WeakMap();
  #willRetry = false;
  #hasSaved = false;

  /**
   * @param {Disk} disk
   * @param {string} area Pages with the same origin and area share their files.
   */
  constructor(disk, area) {
    this.#disk = disk;
    this.#journal = new Journal(area);
    this.#database = new Database(area);
    this.#channel = new BroadcastChannel(`kawara ${area}`);
  }

  /** Fills the folder with what is stored, and looks after it from then on. */
  async start() {
    this.#disk.onWrite = (path, bytes) => {
      if (splitPath(path)[0] === SAVES) this.#write(path, bytes);
    };
    this.#channel.onmessage = ({ data }) => {
      if (this.#learn(data)) this.#keepLosers(data.path);
    };

    // In this order, as another tab may be moving a version from the first to the second.
    const journaled = this.#tryJournal(() => this.#journal.read()) ?? [];
    const stored = await this.#database.read().catch(() => []);
    for (const version of stored) this.#learn(version);
    this.#dropFromJournal(stored);
    for (const version of journaled) {
      this.#inJournal.add(version);
      if (this.#learn(version)) this.#wait(version);
    }

    for (const path of [...this.#heads.keys()]) this.#keepLosers(path);
    this.#store(this.#waiting);
  }

  /** Whether closing the page now would lose progress. */
  get losesSave() {
    return this.#unsafe().some(isSave);
  }

  /**
   * Makes some bytes an earlier save, which the menu can bring back. Gives false if they are one.
   * @param {string} path Of the save.
   * @param {Bytes} bytes
   */
  keepAside(path, bytes) {
    const start = `${path}.kept`;
    const kept = this.#disk
      .names(SAVES)
      .map((name) => `${SAVES}/${name}`)
      .filter((other) => other.startsWith(start));
    if (kept.some((other) => sameBytes(this.#disk.file(other)?.bytes, bytes))) return false;
    const highest = Math.max(0, ...kept.map((other) => Number(other.slice(start.length)) || 0));
    this.#disk.write(start + (highest + 1), bytes);
    return true;
  }

  /**
   * Gives false if it is no news.
   * @param {Version} version
   */
  #learn(version) {
    const { path } = version;
    const known = this.#heads.get(path) ?? [];
    if (known.some((head) => covers(head, path, version.seen[0]))) return false;

    // Every tab must put them in the same order.
    const heads = [version, ...known.filter((head) => !covers(version, path, head.seen[0]))];
    heads.sort((a, b) => b.time - a.time || (a.seen[0][0] < b.seen[0][0] ? -1 : 1));
    this.#heads.set(path, heads);
    if (heads[0] !== known[0]) this.#disk.put(path, heads[0].bytes, heads[0].time);
    return true;
  }

  /**
   * The next writing of that file will cover all its versions.
   * @param {string} path
   */
  #keepLosers(path) {
    const save = SAVE_NAME.exec(path)?.[1];
    const [winner, ...losers] = this.#heads.get(path) ?? [];
    for (const { bytes } of losers)
      if (save && bytes && !sameBytes(winner.bytes, bytes) && this.keepAside(save, bytes))
        this.onClash();
  }

  /**
   * @param {string} path
   * @param {Bytes | null} bytes
   */
  #write(path, bytes) {
    const seen = new Map([[this.#writer, ++this.#serial]]);
    const heads = this.#heads.get(path) ?? [];
    const marks = [...heads.map((head) => head.seen[0]), ...heads.flatMap((head) => head.seen)];
    for (const [writer, serial] of marks) seen.set(writer, Math.max(serial, seen.get(writer) ?? 0));
    const version = { path, bytes, time: Date.now(), seen: [...seen].slice(0, MOST_WRITERS) };

    this.#heads.set(path, [version]);
    this.#wait(version);
    this.#store(this.#waiting.filter((other) => other === version || isSave(other)));
    this.#channel.postMessage(version);

    // Otherwise a browser that is short of room may clear the page's storage. It need not agree.
    if (isSave(version) && !this.#hasSaved) navigator.storage?.persist?.().catch(() => {});
    this.#hasSaved ||= isSave(version);
  }

  /** @param {Version} version */
  #wait(version) {
    const replaced = this.#waiting.filter((old) => covers(version, old.path, old.seen[0]));
    const refused = replaced.find((old) => this.#refusals.has(old));
    if (refused) this.#refusals.set(version, this.#refusals.get(refused));
    this.#waiting = [...this.#waiting.filter((old) => !replaced.includes(old)), version];
  }

  /**
   * Saves go together, as one may hold what another displaces. Each other file goes alone, so that
   * a large state that does not fit cannot hold a save back.
   * @param {Version[]} versions
   */
  #store(versions) {
    const others = versions.filter((version) => !isSave(version));
    for (const group of [versions.filter(isSave), ...others.map((version) => [version])]) {
      if (!group.length) continue;
      if (isSave(group[0]) || (group[0].bytes?.length ?? 0) <= SMALL_FILE_BYTES)
        this.#addToJournal(group);
      void this.#addToDatabase(group);
    }
  }

  /** @param {Version[]} group */
  #addToJournal(group) {
    this.#tryJournal(() => {
      for (const version of group) {
        if (!this.#inJournal.has(version)) this.#journal.add(version);
        this.#inJournal.add(version);
      }
      this.#journal.drop((path, mark) =>
        group.some((version) => covers(version, path, mark) && `${mark}` !== `${version.seen[0]}`),
      );
    });
  }

  /** @param {Version[]} group */
  async #addToDatabase(group) {
    try {
      await this.#database.write(group);
      this.#waiting = this.#waiting.filter((version) => !group.includes(version));
      this.#dropFromJournal(group);
    } catch (error) {
      for (const version of this.#waiting)
        if (group.some((tried) => covers(version, tried.path, tried.seen[0])))
          this.#refusals.set(version, error);
    }

    const [unsafe] = this.#unsafe();
    this.onTrouble(
      unsafe ? { error: this.#refusals.get(unsafe), losesSave: this.losesSave } : null,
    );
    if (!unsafe || this.#willRetry) return;
    this.#willRetry = true;
    setTimeout(() => {
      this.#willRetry = false;
      this.#store(this.#waiting);
    }, RETRY_MILLISECONDS);
  }

  #unsafe() {
    return this.#waiting.filter(
      (version) => this.#refusals.has(version) && !this.#inJournal.has(version),
    );
  }

  /** @param {Version[]} stored In the database. */
  #dropFromJournal(stored) {
    /** @type {(path: string, mark: Mark) => boolean} */
    const isStored = (path, mark) => stored.some((version) => covers(version, path, mark));
    this.#tryJournal(() => this.#journal.drop(isStored));
  }

  /**
   * A journal that is refused or full is no trouble while the database works.
   * @template T
   * @param {() => T} use
   */
  #tryJournal(use) {
    try {
      return use();
    } catch {
      return undefined;
    }
  }
}
