import { isFile } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import type { FileUses } from '../../../host/process/file-uses.ts';
import type { WriteLimits } from '../../../host/process/tracer.ts';
import type { Tuple } from '../../../model/tuple.ts';
import type { Executor } from '../../../platforms/executor.ts';
import { guestRulesOf, isBuiltFor } from '../../../platforms/traced/guests.ts';
import type { VariantTurn } from '../turns/variant-turn.ts';
import type { Lingerers } from './lingerers.ts';

/** What the tests of one build tree share. */
export interface ProjectPlace {
  tuple: Tuple;
  /** The executor that runs a single program of the tuple. */
  base: Executor;
  /** The folders in which the project's programs lie. */
  folders: string[];
  writeLimits: WriteLimits;
  /** The environment that every test inherits. */
  env: Record<string, string>;
  /** The file names of the programs that the project builds. */
  programNames: ReadonlySet<string>;
  /** The build tree, which is kit-rt's own. */
  tree: string;
  toolsFolder: string;
  /** The folder to which programs write their counts for `--coverage`. */
  tallies: string;
  /** The programs that the project builds for the host on purpose, and the compiler's folder. */
  hostPrograms: string[];
  lingerers: Lingerers;
  turn: VariantTurn;
  /** Is told which files a test has changed, and which programs it has started. */
  onUses: (uses: FileUses) => void;
}

/** Whether the file is one of the tuple's programs. */
export function isGuestOf({ tuple, base, folders }: ProjectPlace, file: string): boolean {
  const { guestFolders } = guestRulesOf(tuple, base, folders, undefined);
  return isFile(file) && isBuiltFor(tuple, file) && guestFolders.some((one) => isInside(one, file));
}
