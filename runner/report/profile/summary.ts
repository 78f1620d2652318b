import type { Profile } from '../../model/profile.ts';
import { duration, plural, printableLine } from '../text.ts';
import { percent } from './format.ts';
import { totalsByFunction } from './totals.ts';

const SHOWN = 15;

export const headingOf = (profile: Profile): string =>
  `${profile.tuple} ${profile.variant}  ${profile.case}`;

export const rateOf = ({ samples, durationMs }: Profile): string =>
  `${plural(samples.length, 'sample')} in ${duration(durationMs)}, ${Math.round((1000 * samples.length) / durationMs)} a second`;

/** Draws a table of the hottest functions for the terminal. */
export function summaryOf(profile: Profile): string {
  const totals = totalsByFunction(profile);
  const samples = profile.samples.length;
  const row = (self: string, total: string, name: string): string =>
    `${self.padStart(8)}${total.padStart(8)}  ${name}`;
  const rows = totals
    .slice(0, SHOWN)
    .map(({ name, self, total }) =>
      row(percent(self, samples), percent(total, samples), printableLine(name)),
    );
  return [
    `${printableLine(headingOf(profile))}: ${rateOf(profile)}`,
    ...(rows.length > 0 ? ['', row('self', 'total', 'function'), ...rows] : []),
    ...(totals.length > SHOWN ? [row('', '', `... ${totals.length - SHOWN} more`)] : []),
    ...(profile.notes.length > 0 ? ['', ...profile.notes.map(printableLine)] : []),
  ].join('\n');
}
