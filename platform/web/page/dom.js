// The page's elements, and what it tells the player. Texts are only ever set as text.

/** @param {string} id Of an element in page.html. */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Which part of the page shows: see page.css.
 * @param {'loading' | 'welcome' | 'playing' | 'stopped'} name
 */
export function showView(name) {
  document.body.dataset.view = name;
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** @typedef {{label: string, run: () => void}} Action */

/** @param {Action} action */
function actionButton({ label, run }) {
  const button = document.createElement('button');
  button.textContent = label;
  button.onclick = run;
  return button;
}

/** @type {Map<string, {text: string, box: HTMLElement}>} */
const notices = new Map();

/**
 * Shows a text over the game, in place of the last on that subject; null only takes that away. One
 * that the player has closed stays closed until its text changes.
 * @param {string} subject
 * @param {string | null} text
 * @param {Action[]} actions
 */
export function notify(subject, text, ...actions) {
  if ((notices.get(subject)?.text ?? null) === text) return;
  notices.get(subject)?.box.remove();
  notices.delete(subject);
  if (text === null) return;

  const box = document.createElement('div');
  const words = document.createElement('p');
  const close = { label: 'Close', run: () => box.remove() };
  box.dataset.subject = subject;
  box.role = 'alert';
  words.textContent = text;
  box.append(words, ...[...actions, close].map(actionButton));
  element('notices').append(box);
  notices.set(subject, { text, box });
}

/**
 * Shows why no game is playing, in place of the game.
 * @param {string} heading
 * @param {string} reason
 * @param {Action[]} actions
 */
export function showStop(heading, reason, ...actions) {
  element('stop-heading').textContent = heading;
  element('stop-reason').textContent = reason;
  element('stop-actions').replaceChildren(...actions.map(actionButton));
  showView('stopped');
  element('stop-actions').querySelector('button')?.focus({ preventScroll: true });
}
