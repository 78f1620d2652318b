import { unique } from './collections.ts';
import { UserError } from './errors.ts';

export const SANITIZERS = ['address', 'undefined'] as const;

export type Sanitizer = (typeof SANITIZERS)[number];

/** Parses the names that `--sanitize` takes. `none` overrides a config that names some. */
export function parseSanitizers(names: string[]): Sanitizer[] {
  const wanted = unique(names.map((name) => name.toLowerCase()));
  const unknown = wanted.find((name) => ![...SANITIZERS, 'none'].includes(name));
  if (unknown === undefined) return SANITIZERS.filter((name) => wanted.includes(name));
  throw new UserError(`"${unknown}" is not a sanitizer. Use undefined, address, both, or none.`);
}
