// Keeps a page's view after the `#` of its address. That part works from `file://` too, and is
// never sent to a server.

/** Steps that come in a series. A whole series takes one entry in the browser's history. */
export type Series = 'typing' | 'moving';

/** Marks the entries of the history that the page made itself. */
const OWN_STEP = 'own';

let lastSeries: Series | undefined;
let isKeyHeld = false;
let postponed: (() => void) | undefined;

export const readAddress = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/** Makes the `#...` part of an address from names and values, leaving out empty values. */
export function fragmentOf(fields: [string, string | undefined][]): string {
  const given = fields.filter((field): field is [string, string] => Boolean(field[1]));
  // A slash needs no escape here, and case ids are easier to read with it.
  return `#${new URLSearchParams(given).toString().replaceAll('%2F', '/')}`;
}

export function writeAddress(fragment: string, series?: Series): void {
  // Browsers refuse more than about ten changes a second, which a held key would exceed.
  postponed = isKeyHeld ? () => writeAddress(fragment, series) : undefined;
  if (postponed || fragment === (location.hash || '#')) return;
  if (series && series === lastSeries) history.replaceState(OWN_STEP, '', fragment);
  else history.pushState(OWN_STEP, '', fragment);
  lastSeries = series;
}

/**
 * Calls `show` now, and whenever Back, Forward or a pasted link changes the address. `isLink` is
 * false where the reader only returns to an earlier step.
 */
export function followAddress(show: (isLink: boolean) => void): void {
  const release = (): void => {
    isKeyHeld = false;
    postponed?.();
  };
  addEventListener('keydown', ({ repeat }) => (isKeyHeld = repeat), { capture: true });
  addEventListener('keyup', release);
  addEventListener('blur', release);
  addEventListener('hashchange', () => {
    lastSeries = postponed = undefined;
    show(history.state !== OWN_STEP);
  });
  show(true);
}
