import { closeSync, openSync, readSync } from 'node:fs';
import path from 'node:path';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { isFile, readText } from '../../host/files/files.ts';
import { memo, unique } from '../../model/collections.ts';
import { isSystemLibrary } from './file-access.ts';
import { inputsOf, UNKNOWN_INPUTS, type TrackedInputs } from './inputs.ts';
import { parseMakeRules } from './make-rules.ts';
import { filesNamedBy, foldersNamedBy } from './named.ts';

type LinkFileKind = 'binary' | 'thin archive' | 'text';

/** Makes the linker list the files that it reads. lld, GNU ld and mold all accept this option. */
export const dependencyOption = (file: string): string => `--dependency-file=${file}`;

const IN_SYSROOT = /^(?:-L|--?library-path=)(?:=|\$SYSROOT)(.*)/;

/** Turns the libraries and scripts that a linker reported into the inputs of that link. */
export class LinkInputs {
  readonly #snapshot: Snapshot;
  readonly #scratch: string;
  readonly #trackedSteps = new Map<string[], Map<string, TrackedInputs>>();

  constructor(snapshot: Snapshot, scratch: string) {
    this.#snapshot = snapshot;
    this.#scratch = scratch;
  }

  /**
   * The inputs of one link. `words` is the linker's command, `given` has any input files that the
   * command leaves out, and `depfile` is the dependency file that the linker wrote.
   */
  trackedInputsOf(words: string[], given: string[], depfile: string): TrackedInputs {
    if (!isFile(depfile)) return UNKNOWN_INPUTS;
    const [listed] = parseMakeRules(readText(depfile), (name) => this.#snapshot.isFile(name));
    if (!listed?.length) return UNKNOWN_INPUTS;
    // Files in the scratch folder were made by this build, from inputs that are already tracked.
    const files = unique(listed.filter((file) => !file.startsWith(`${this.#scratch}/`)));
    const known = memo(this.#trackedSteps, words, () => new Map<string, TrackedInputs>());
    return memo(known, JSON.stringify([given, files]), () =>
      this.describe([...words, ...given], files),
    );
  }

  /** The inputs of a link that ran the command `words` and read `files`. */
  describe(words: string[], files: string[]): TrackedInputs {
    const snapshot = this.#snapshot;
    const named = filesNamedBy(words.slice(1), snapshot);
    const scripts = files.filter((file) => this.kindOf(file) === 'text');
    const sysroot = words
      .findLast((word) => word.startsWith('--sysroot='))
      ?.slice('--sysroot='.length);
    const inSysroot = words.flatMap((word) => IN_SYSROOT.exec(word)?.[1] ?? []);
    const folders = [
      ...foldersNamedBy(words, snapshot),
      ...inSysroot.map((folder) => `${sysroot ?? ''}/${folder}`),
      // A name in a script is also looked for in the working directory and beside the script.
      ...(scripts.length > 0 ? ['.', ...scripts.map((script) => path.dirname(script))] : []),
    ];
    const idOf = (file: string): string =>
      `${snapshot.statOf(file)?.dev} ${snapshot.statOf(file)?.ino}`;
    const namedIds = new Set(named.map(idOf));
    const scriptText = scripts.map((script) => readText(snapshot.locate(script))).join('\n');
    const written = `${words.join('\n')}\n${scriptText}`;
    const namesByFile = files.map((file) =>
      endingsOf(file)
        .filter((name) => !name.includes('/') || written.includes(name))
        .filter((name) => folders.some((folder) => idOf(`${folder}/${name}`) === idOf(file))),
    );
    // A file that is neither named in the command nor in a known folder came from the linker's
    // built-in folders. A new file that shadowed it there would go unnoticed.
    const areAllAccountedFor = files.every(
      (file, index) => namesByFile[index]?.length || namedIds.has(idOf(file)),
    );
    const hidesInputs =
      files.some((file) => this.kindOf(file) === 'thin archive') ||
      scriptText.includes('SEARCH_DIR');
    const names = namesByFile.flat();
    const mayBeDynamic =
      !words.includes('-static') ||
      words.some((word) => /^--?(?:Bdynamic|dy|call_shared)$/.test(word));
    // In each folder the linker tries `libNAME.so` and then `libNAME.a`, so either can shadow the other.
    const twins = mayBeDynamic
      ? names.map((name) => name.replace(/\.(?:a|so)$/, (end) => (end === '.a' ? '.so' : '.a')))
      : [];
    const mayOpenFiles = files.some((file) => !scripts.includes(file) && !isSystemLibrary(file));
    return {
      inputs: inputsOf({ files, named, folders, names: [...names, ...twins], mayOpenFiles }),
      isCertain: areAllAccountedFor && !hidesInputs,
    };
  }

  /**
   * Classifies a linker input by its first bytes. Thin archives matter because they hold only the
   * names of their members, and not every linker reports those files.
   */
  kindOf(file: string): LinkFileKind | undefined {
    if (this.#snapshot.hashOf(file) === undefined) return undefined;
    const head = Buffer.alloc(8);
    const descriptor = openSync(this.#snapshot.locate(file), 'r');
    readSync(descriptor, head);
    closeSync(descriptor);
    const magic = head.toString('latin1');
    if (magic === '!<thin>\n') return 'thin archive';
    return /^(?:\x7fELF|!<arch>|BC\xc0\xde)/.test(magic) ? 'binary' : 'text';
  }
}

/** The names under which a search could have found a file: `c.a`, `b/c.a` and `a/b/c.a`. */
function endingsOf(file: string): string[] {
  const parts = file.split('/').filter(Boolean);
  return parts.map((_, index) => parts.slice(-1 - index).join('/')).slice(0, 3);
}
