// Keeps a page's view after the `#` of its address. That part works from `file://` too, and is
// never sent to a server.

/** Steps that come in a series. A whole series takes one entry in the browser's history. */
export type Series = 'typing' | 'moving';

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
  if (series && series === lastSeries) history.replaceState(null, '', fragment);
  else history.pushState(null, '', fragment);
  lastSeries = series;
}

/** Calls `show` now, and whenever Back, Forward or a pasted link changes the address. */
export function followAddress(show: () => void): void {
  const release = (): void => {
    isKeyHeld = false;
    postponed?.();
  };
  addEventListener('keydown', ({ repeat }) => (isKeyHeld = repeat), { capture: true });
  addEventListener('keyup', release);
  addEventListener('blur', release);
  addEventListener('hashchange', () => {
    lastSeries = postponed = undefined;
    show();
  });
  show();
}
