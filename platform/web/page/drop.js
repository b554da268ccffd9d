// For a page with no game of its own: plays the ROM, or shows the map, that a visitor brings.
import { splitPath } from './disk.js';
import { describe, element, showStop, showView } from './dom.js';

/** @import { Disk } from './disk.js' */
/** @import { Game } from './game.js' */

/** @typedef {{path: string, file: File}} Dropped */

const DROPPED = '/dropped';
// A ROM's own limits, KWR_ARCHIVE_MAX_FILES and _BYTES.
const MOST_DROPPED_FILES = 65535;
const MOST_DROPPED_BYTES = 1 << 30;

/** What to open, from the surest sign down. Any of the last kind may just as well be art or data. */
const OPENABLE = [
  /\/main\.lua$/,
  /\.kawara$/i,
  /\.(tmx|tmj|ldtk|world)$/i,
  /\.(zip|json|js|csv)$/i,
];

/** @param {number} count */
function checkCount(count) {
  if (count > MOST_DROPPED_FILES)
    throw new Error(`There are more than ${MOST_DROPPED_FILES} files.`);
}

/**
 * @param {FileSystemEntry} entry
 * @param {Dropped[]} found
 */
async function gather(entry, found) {
  if (entry.name.startsWith('.')) return;
  if (entry.isFile) {
    const item = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => item.file(resolve, reject));
    checkCount(found.push({ path: entry.fullPath, file }));
    return;
  }

  // A folder gives its entries a few at a time.
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return;
    for (const inner of some) await gather(inner, found);
  }
}

/**
 * Those of the first kind that there is, the outermost first.
 * @param {string[]} paths
 */
function openable(paths) {
  const kind = OPENABLE.find((pattern) => paths.some((path) => pattern.test(path)));
  const depth = (/** @type {string} */ path) => path.split('/').length;
  return paths
    .filter((path) => kind?.test(path))
    .sort((a, b) => depth(a) - depth(b) || a.localeCompare(b));
}

/**
 * @param {Disk} disk
 * @param {Game} game
 */
export function acceptDrops(disk, game) {
  const chooser = /** @type {HTMLSelectElement} */ (element('chooser'));
  const pageTitle = document.title;
  /** @type {Set<string>} */
  const paths = new Set();
  let didNotOpen = false;

  const back = {
    label: 'Back',
    run: () => {
      game.close();
      game.id = '';
      didNotOpen = false;
      document.title = pageTitle;
      showView('welcome');
    },
  };
  game.waysOut = [back];
  document.body.classList.add('visiting');
  element('home').hidden = false;
  element('home').onclick = back.run;

  const openChosen = () => {
    // Files that were picked one by one have lost their folders, so a map's art goes by its name.
    const isMap = OPENABLE.slice(0, 2).every((kind) => !kind.test(chooser.value));
    const loose = [...paths].filter((path) => splitPath(path)[0] === DROPPED);
    disk.standIns = new Map(isMap ? loose.map((path) => [splitPath(path)[1], { path }]) : []);
    chooser.blur();
    game.open(chooser.value);
    didNotOpen = isMap && document.body.dataset.view === 'stopped';
  };
  chooser.onchange = openChosen;

  /** @param {Dropped[]} files */
  const open = async (files) => {
    checkCount(files.length);
    if (files.reduce((size, { file }) => size + file.size, 0) > MOST_DROPPED_BYTES)
      throw new Error('These files come to more than 1 GB.');
    const contents = await Promise.all(files.map(({ file }) => file.arrayBuffer()));

    // With nothing to open among them, they are what the last map lacked. That may include JSON.
    const choices = openable(files.map(({ path }) => DROPPED + path));
    const mayBeArt = didNotOpen && OPENABLE.at(-1)?.test(choices[0]);
    game.close();
    if (choices.length && !mayBeArt) {
      for (const path of paths) disk.put(path, null);
      paths.clear();
      chooser.replaceChildren();
    }
    for (const path of choices)
      if (!paths.has(path)) chooser.add(new Option(path.slice(DROPPED.length + 1), path));
    chooser.hidden = chooser.length < 2;
    if (!chooser.value)
      throw new Error('There is no .kawara file, no main.lua and no map among these files.');
    files.forEach(({ path }, i) => {
      paths.add(DROPPED + path);
      disk.put(DROPPED + path, new Uint8Array(contents[i]));
    });
    openChosen();
  };
  /** @param {unknown} error */
  const refuse = (error) => {
    game.close();
    showStop('This does not open', describe(error), back);
  };

  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dragging'));
  addEventListener('drop', (event) => {
    document.body.classList.remove('dragging');
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
    if (!items.length) return;
    event.preventDefault();

    // The items are only good during the event.
    const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
    const gatherAll = async () => {
      /** @type {Dropped[]} */
      const found = [];
      for (const entry of entries)
        if (entry instanceof File) found.push({ path: `/${entry.name}`, file: entry });
        else await gather(entry, found);
      return found;
    };
    gatherAll().then(open).catch(refuse);
  });

  for (const kind of ['files', 'folder']) {
    const picker = /** @type {HTMLInputElement} */ (element(`picked-${kind}`));
    element(`pick-${kind}`).onclick = () => picker.click();
    picker.onchange = () => {
      const picked = [...(picker.files ?? [])]
        .map((file) => ({ path: `/${file.webkitRelativePath || file.name}`, file }))
        .filter(({ path }) => !path.includes('/.'));
      picker.value = '';
      open(picked).catch(refuse);
    };
  }
  showView('welcome');
}
