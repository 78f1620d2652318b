import { UserError } from '../errors.ts';

const SECOND = 1000;
const MILLISECONDS: Record<string, number> = {
  '': SECOND,
  ms: 1,
  s: SECOND,
  sec: SECOND,
  m: 60 * SECOND,
  min: 60 * SECOND,
  h: 3600 * SECOND,
};
export const LONGEST_MS = 24 * 3600 * SECOND;

const BYTES: Record<string, number> = { kb: 2 ** 10, mb: 2 ** 20, gb: 2 ** 30 };

function scale(text: string, units: Record<string, number>): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?|\.\d+)\s*([a-z]{0,3})$/i.exec(text.trim()) ?? [];
  return Math.round(Number(amount) * (units[unit.toLowerCase()] ?? NaN));
}

/** Parses a time such as `500ms`, `10s` or `2m` into milliseconds. A bare number is seconds. */
export function parseDuration(text: string): number {
  const milliseconds = scale(text, MILLISECONDS);
  if (milliseconds > 0 && milliseconds <= LONGEST_MS) return milliseconds;
  throw new UserError(`"${text}" is not a time from 1ms to 24h. Write it like 500ms, 10s or 2m.`);
}

export const formatDuration = (milliseconds: number): string =>
  milliseconds < SECOND ? `${milliseconds}ms` : `${milliseconds / SECOND}s`;

export function parseSize(text: string): number {
  const bytes = scale(text, BYTES);
  if (bytes > 0) return bytes;
  throw new UserError(`"${text}" is not a size. Write it like 500MB or 2GB.`);
}

/** Parses the size of a board's memory, such as `64KB`, or `64K` or `0x10000` as in a linker script. */
export function parseMemorySize(text: string): number {
  const units = { ...BYTES, '': 1, k: 2 ** 10, kib: 2 ** 10, m: 2 ** 20, mib: 2 ** 20 };
  const bytes = /^0x[\da-f]+$/i.test(text.trim()) ? Number(text) : scale(text, units);
  if (bytes > 0) return bytes;
  throw new UserError(`"${text}" is not a size. Write it like 64KB or 1MB.`);
}

export function parseAddress(text: string): number {
  if (/^(?:0x[\da-f]+|\d+)$/i.test(text.trim())) return Number(text);
  throw new UserError(`"${text}" is not an address. Write it like "0x20000000".`);
}

/** Writes a size in the largest unit that it is a whole number of. */
export function formatMemorySize(bytes: number): string {
  if (bytes % 2 ** 20 === 0) return `${bytes / 2 ** 20} MB`;
  return bytes % 2 ** 10 === 0 ? `${bytes / 2 ** 10} KB` : `${bytes} bytes`;
}

export function parseFactor(text: string): number {
  const factor = /^[\d.]+$/.test(text.trim()) ? Number(text) : NaN;
  if (factor >= 0.01 && factor <= 1000) return factor;
  throw new UserError(`"${text}" is not a number from 0.01 to 1000. Write it like 5 or 1.5.`);
}

export function parsePercent(text: string): number {
  const percent = Number(/^\s*(\d+(?:\.\d+)?)\s*%?\s*$/.exec(text)?.[1]);
  if (percent <= 100) return percent;
  throw new UserError(`"${text}" is not a percentage from 0 to 100. Write it like 80 or 92.5.`);
}

/** Multiplies a time limit, and keeps it within what a timer can hold. */
export const scaleDuration = (milliseconds: number, factor: number): number =>
  Math.min(LONGEST_MS, Math.ceil(milliseconds * factor));

export function parseCount(text: string, least: number, most: number): number {
  const count = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
  if (count >= least && count <= most) return count;
  throw new UserError(`"${text}" is not a whole number from ${least} to ${most}.`);
}
