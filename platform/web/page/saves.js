// What the player sees of the storage: its troubles, and taking a save out of it or into it.
import { describe, element, notify } from './dom.js';
import { SAVES } from './storage.js';

/** @import { Disk } from './disk.js' */
/** @import { Game } from './game.js' */
/** @import { Keeper } from './storage.js' */

const MOST_SAVE_BYTES = 64 << 20; // The engine reads no larger file.

/**
 * @param {Keeper} keeper
 * @param {Disk} disk
 * @param {Game} game
 */
export function offerSaves(keeper, disk, game) {
  const savePath = () => `${SAVES}/${game.id}.save`;

  const download = () => {
    game.suspend();
    const bytes = disk.file(savePath())?.bytes;
    if (!bytes) return notify('save', 'Nothing has been saved yet.');
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = `${game.id}.save`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };

  /** @param {File} file */
  const restore = async (file) => {
    const isSave = file.size <= MOST_SAVE_BYTES && (await file.slice(0, 4).text()) === 'KWSV';
    if (!isSave) return notify('save', `${file.name} is not a Kawara save. Nothing was changed.`);
    const bytes = new Uint8Array(await file.arrayBuffer());

    game.close();
    const replaced = disk.file(savePath())?.bytes;
    if (replaced) keeper.keepAside(savePath(), replaced);
    disk.write(savePath(), bytes);
    game.open();
    const aside = replaced ? ' The save that it replaces is in the menu, as an earlier save.' : '';
    notify('save', `Loaded ${file.name}.${aside}`);
  };

  const picker = /** @type {HTMLInputElement} */ (element('save-file'));
  element('download-save').onclick = download;
  element('load-save').onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = '';
    if (file) restore(file).catch((error) => notify('save', `${file.name}: ${describe(error)}`));
  };

  keeper.onClash = () =>
    notify('clash', 'Two tabs saved at once. The other save is in the menu, as an earlier save.');
  keeper.onTrouble = (trouble) => {
    if (!trouble) return notify('storage', null);
    const isFull = trouble.error instanceof Error && trouble.error.name === 'QuotaExceededError';
    const why = isFull
      ? "This browser's storage is full"
      : 'This browser lets the page store nothing';
    const what = trouble.losesSave ? 'your progress' : 'states and settings';
    const actions = trouble.losesSave ? [{ label: 'Download the save', run: download }] : [];
    notify('storage', `${why}, so ${what} will be lost when the page is closed.`, ...actions);
  };
  addEventListener('beforeunload', (event) => {
    game.suspend();
    if (keeper.losesSave) event.preventDefault();
  });
}
