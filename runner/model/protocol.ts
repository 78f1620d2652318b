import { UserError } from './errors.ts';

/** The ways to read the tests inside one program. `none` reads no report. */
export const PROTOCOLS = [
  'gtest',
  'unity',
  'catch2',
  'cmocka',
  'check',
  'doctest',
  'tap',
  'none',
] as const;

export type Protocol = (typeof PROTOCOLS)[number];

export function parseProtocol(text: string): Protocol {
  const protocol = PROTOCOLS.find((name) => name === text.trim().toLowerCase());
  if (protocol) return protocol;
  throw new UserError(`"${text}" is not a protocol. Use ${PROTOCOLS.join(', ')}.`);
}
