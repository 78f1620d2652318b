import path from 'node:path';
import { isInside } from '../../host/files/paths.ts';
import type { Result } from '../../model/result.ts';

export interface PathBases {
  /** The folder that paths in results are relative to. */
  root: string;
  /** The folder that a CI service expects paths to be relative to. Like `root`, it has no links. */
  checkout: string;
}

/** A file of the checkout, with a line if one is known. */
export interface SourcePlace {
  file: string;
  line?: number;
}

/**
 * Chooses where a CI service should show a result. It tries the blamed line, the stack frames from
 * the innermost out, and the case's file, and takes the first that is inside the checkout.
 */
export function sourcePlaceOf(
  result: Result,
  { root, checkout }: PathBases,
): SourcePlace | undefined {
  const frames = result.threads[0]?.frames ?? [];
  for (const place of [result.location, ...frames, { file: result.file, line: null }]) {
    if (!place?.file) continue;
    const absolute = path.resolve(root, place.file);
    if (!isInside(checkout, absolute)) continue;
    const file = path.relative(checkout, absolute);
    return place.line ? { file, line: place.line } : { file };
  }
  return undefined;
}
