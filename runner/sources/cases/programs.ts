// Makes tests of the config's `programs`.
import type { Settings } from '../../config/settings.ts';
import type { ConfiguredProgram } from '../../config/test-entries.ts';
import { readText } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { UserError } from '../../model/errors.ts';
import { scanC } from '../../model/text/c-text.ts';
import { isCompiled } from '../../model/text/language.ts';
import type { CasePaths } from './case-paths.ts';

export interface FoundProgram extends ConfiguredProgram {
  /** The source that stands for the program in reports, and whose directives apply to it. */
  mainFile: string;
}

export const definesEntry = (file: string): boolean =>
  /\b(?:test_)?main\s*\([^;{]*\{/.test(scanC(readText(file)).code);

export const findPrograms = ({ programs }: Settings): FoundProgram[] =>
  programs.map((program) => {
    const compiled = program.files.filter(isCompiled);
    const mainFile = (compiled.length > 1 && compiled.find(definesEntry)) || compiled[0];
    if (mainFile !== undefined) return { ...program, mainFile };
    throw new UserError(
      `${program.placeOf('sources')} has nothing to compile. Add a C, C++ or assembly file.`,
    );
  });

/** Paths on the command line select the programs whose main file is among them, or under them. */
export const isProgramSelected = (
  { mainFile }: FoundProgram,
  { hasNamedPaths, paths }: CasePaths,
): boolean => !hasNamedPaths || paths.some((given) => isInside(given, mainFile));

/**
 * The files of programs are not cases. A main file that `cases` names itself stays one, so that
 * adding a second build of a test does not drop the first.
 */
export const partsOf = (programs: FoundProgram[], { isListedCase }: CasePaths): string[] =>
  programs.flatMap(({ files, mainFile }) =>
    files.filter((file) => file !== mainFile || !isListedCase(file)),
  );
