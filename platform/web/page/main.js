// Starts the page. tools/web/assemble.sh joins all these modules into one script, so no two may
// have a name in common.
import { Disk } from './disk.js';
import { describe, element, showStop } from './dom.js';
import { acceptDrops } from './drop.js';
import { Game } from './game.js';
import { Module } from './module.js';
import { awaitPayload, compileEngine, packedFact, takePayload } from './payload.js';
import { offerSaves } from './saves.js';
import { Keeper } from './storage.js';

function setUpAbout() {
  const about = /** @type {HTMLDialogElement} */ (element('about'));
  const description = document.querySelector('meta[name="description"]')?.getAttribute('content');
  const hasGame = packedFact('rom') !== null;
  element('loading-title').textContent = document.title;
  element('loading-description').textContent = description ?? '';
  element('about-description').textContent = hasGame ? (description ?? '') : '';

  element('show-about').onclick = () => about.showModal();
  about.onclick = ({ target }) => {
    if (target === about || target instanceof HTMLButtonElement) about.close();
  };

  // A button that kept the focus would take the game's Space and Enter.
  const blur = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  about.onclose = blur;
  addEventListener('click', () => {
    const isPlaying = document.body.dataset.view === 'playing' && !about.open;
    if (isPlaying && document.activeElement instanceof HTMLButtonElement) blur();
  });

  const home = packedFact('home');
  element('home').hidden = !home;
  if (home) element('home').onclick = () => location.assign(home);
}

async function startPage() {
  setUpAbout();
  await awaitPayload();

  const disk = new Disk();
  const compiled = await compileEngine();
  const engine = new Module();
  await engine.start(compiled, disk);
  const game = new Game(engine);
  const keeper = new Keeper(disk, packedFact('storage') ?? '');
  offerSaves(keeper, disk, game);
  await keeper.start();

  const rom = packedFact('rom');
  if (rom !== null) disk.put(`/game/${rom}`, takePayload('rom'));
  if (rom !== null) game.open(`/game/${rom}`);
  else if (engine.call.has_game()) game.open('');
  else acceptDrops(disk, game);
}

startPage().catch((error) => {
  const again = { label: 'Try again', run: () => location.reload() };
  showStop('The game could not start', describe(error), again);
});
