import { cacheKeyOf } from '../../host/cache/digest.ts';
import { unique } from '../../model/collections.ts';

/** What one compile or link read, and where it searched. Paths are spelled as the tool did. */
export interface Inputs {
  /** The same for the same lists. Most of a project's builds share a few of these. */
  id: string;
  files: string[];
  /** Files that the command's options name. It may read them without saying so, or write them. */
  named: string[];
  /** A new file with one of `names` in one of `folders` might be found in place of an old one. */
  folders: string[];
  names: string[];
}

/** The inputs of one step, as far as they were learnt. */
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
  };
  return { id: cacheKeyOf('inputs', lists), ...lists };
}

export const UNKNOWN_INPUTS: TrackedInputs = { inputs: inputsOf({}), isCertain: false };

/** Every path at which a new file could shadow an input. */
export const shadowingPathsOf = ({ folders, names }: Inputs): string[] =>
  names.flatMap((name) =>
    name.startsWith('/') ? name : folders.map((folder) => `${folder}/${name}`),
  );
