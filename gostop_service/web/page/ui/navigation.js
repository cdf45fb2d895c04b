/**
 * Draws itself into `root`, and stops when `signal` aborts. `argument` is the address's last part.
 * @typedef {(root: HTMLElement, signal: AbortSignal, argument: string) => any} Screen
 */

/** @param {string} path Such as "table". @param {{replace?: boolean}} [options] */
export function go(path, { replace = false } = {}) {
  if (replace) location.replace(`#/${path}`);
  else location.hash = `#/${path}`;
}
