import { cacheKeyOf } from '../../host/cache/digest.ts';
import { unique } from '../../model/collections.ts';

/** What one compile or link read, and where it searched. Paths are spelled as the tool did. */
export interface Inputs {
  /** A digest of the other fields. Most of a project's builds share just a few ids. */
  id: string;
  files: string[];
  /** Files named in the command's options. The tool may read them unreported, or write them. */
  named: string[];
  /** A new file with one of `names` in one of `folders` could shadow a file that was read. */
  folders: string[];
  names: string[];
  /** The code in these files could open other files when the program runs. */
  mayOpenFiles: boolean;
}

/** The known inputs of one build step, and whether they are reliable enough to cache by. */
export interface TrackedInputs {
  inputs: Inputs;
  /** False if the step may have read something else, or a file was saved while it ran. */
  isCertain: boolean;
}

export function inputsOf(given: Partial<Omit<Inputs, 'id'>>): Inputs {
  const [files, named] = [unique(given.files ?? []), unique(given.named ?? [])];
  const lists = {
    files,
    named,
    folders: unique(given.folders ?? []),
    names: unique(given.names ?? []),
    mayOpenFiles: given.mayOpenFiles ?? false,
  };
  return { id: cacheKeyOf('inputs', lists), ...lists };
}

export const UNKNOWN_INPUTS: TrackedInputs = { inputs: inputsOf({}), isCertain: false };

/** Every path at which a new file could shadow an input. */
export const shadowingPathsOf = ({ folders, names }: Inputs): string[] =>
  names.flatMap((name) =>
    name.startsWith('/') ? name : folders.map((folder) => `${folder}/${name}`),
  );
