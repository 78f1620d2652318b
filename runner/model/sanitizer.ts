import { unique } from './collections.ts';
import { UserError } from './errors.ts';
import type { Location } from './result.ts';

export const SANITIZERS = ['address', 'undefined'] as const;

export type Sanitizer = (typeof SANITIZERS)[number];

/** Parses the names that `--sanitize` takes. `none` overrides a config that names some. */
export function parseSanitizers(names: string[]): Sanitizer[] {
  const wanted = unique(names.map((name) => name.toLowerCase()));
  const unknown = wanted.find((name) => ![...SANITIZERS, 'none'].includes(name));
  if (unknown === undefined) return SANITIZERS.filter((name) => wanted.includes(name));
  throw new UserError(`"${unknown}" is not a sanitizer. Use undefined, address, both, or none.`);
}

/** A fault that a sanitizer found while a program ran. */
export interface SanitizerFinding {
  /** The name that `-fsanitize=` has for the check. */
  check: string;
  /** The kind of fault, and the values that show it. */
  message: string;
  /** The source path is as the compiler was given it. */
  location: Location | undefined;
}
