import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { readText } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { memo, unique } from '../../model/collections.ts';
import { isOurs, macrosMayOpenFiles } from './file-access.ts';
import { inputsOf, type TrackedInputs } from './inputs.ts';
import { filesNamedBy } from './named.ts';
import { featuresOfSource, includedNames, type SourceFeatures } from './source-text.ts';

/** The parts of a compile command that decide which files it reads. */
export interface CompileStep {
  words: string[];
  /** The folders that the compiler searches for headers. */
  folders: string[];
  /**
   * GCC needs extra checks: it uses `NAME.h.gch` in place of `NAME.h` without being asked, and
   * leaves some headers out of its report.
   */
  isGcc?: boolean;
  /** The compiler, assembler or linker is a wrapper, which may read or run anything unreported. */
  isWrapped?: boolean;
}

/** The worst-case signs, assumed for a file that cannot be read. */
const UNREADABLE: SourceFeatures = {
  askedNames: [],
  hidesInputs: true,
  hasPragma: true,
  hasDiagnosticPragma: true,
  hasPragmaOnce: false,
  mayOpenFiles: true,
};

/** Turns the headers that a compiler reported into the inputs of that compile. */
export class HeaderInputs {
  readonly #snapshot: Snapshot;
  readonly #features = new Map<string, SourceFeatures>();
  readonly #trackedSteps = new Map<CompileStep, Map<string, TrackedInputs>>();
  readonly #includedNames = new Map<string, (string | undefined)[]>();
  readonly #realFolders = new Map<string, string>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  featuresOf(file: string): SourceFeatures {
    return memo(this.#features, file, () => {
      // The file is hashed before it is scanned, so a save in between shows up as a change.
      const isReadable = this.#snapshot.hashOf(file) !== undefined;
      return isReadable ? featuresOfSource(readText(this.#snapshot.locate(file))) : UNREADABLE;
    });
  }

  /**
   * The inputs of one compile. The source itself is left out, so that cases with the same headers
   * share one list.
   */
  trackedInputsOf(step: CompileStep, source: string, headers: string[]): TrackedInputs {
    const { askedNames, hidesInputs } = this.featuresOf(source);
    const asked = [
      ...askedNames,
      ...(step.isGcc ? this.#namesGccMayOmit(step, source, headers) : []),
    ];
    const folder = path.dirname(source);
    const known = memo(this.#trackedSteps, step, () => new Map<string, TrackedInputs>());
    const mayOpenFiles = this.#mayOpenFiles(source);
    const key = JSON.stringify([folder, asked, headers, mayOpenFiles]);
    const { inputs, isCertain } = memo(known, key, () =>
      this.#describe(step, folder, asked, unique(headers), mayOpenFiles),
    );
    return { inputs, isCertain: isCertain && !hidesInputs && !step.isWrapped };
  }

  #mayOpenFiles(file: string): boolean {
    return !isOurs(file) && this.featuresOf(file).mayOpenFiles;
  }

  /**
   * The names of headers that GCC may have used without reporting them. It omits a precompiled
   * header, which only the source or a flag can include. It also omits a header that `#pragma once`
   * skips as a copy of another.
   */
  #namesGccMayOmit({ words }: CompileStep, source: string, headers: string[]): string[] {
    const maySkip = headers.some((header) => this.featuresOf(header).hasPragmaOnce);
    const forced = words.filter((_, index) => words[index - 1] === '-include');
    const included = [source, ...(maySkip ? headers : [])].flatMap((file) =>
      memo(this.#includedNames, file, () =>
        this.featuresOf(file) === UNREADABLE
          ? []
          : includedNames(readText(this.#snapshot.locate(file))),
      ),
    );
    return [...forced, ...included].flatMap((name) => (name ? [name, `${name}.gch`] : []));
  }

  #describe(
    step: CompileStep,
    beside: string,
    asked: string[],
    headers: string[],
    sourceMayOpenFiles: boolean,
  ): TrackedInputs {
    const features = [
      featuresOfSource(step.words.join('\n')),
      ...headers.map((one) => this.featuresOf(one)),
    ];
    // A quoted name is first looked for beside the file that includes it, and a name given with
    // `-include` in the project root.
    const includers = ['.', beside, ...headers.map((header) => path.dirname(header))];
    const folders = unique([...includers, ...step.folders].map(tidyPath));
    const names = headers.flatMap((header) => this.#namesOf(header, folders));
    const precompiled = step.isGcc ? names.map((name) => `${name}.gch`) : [];
    return {
      inputs: inputsOf({
        files: headers,
        named: filesNamedBy(step.words, this.#snapshot),
        folders,
        names: [...names, ...precompiled, ...asked, ...features.flatMap((one) => one.askedNames)],
        mayOpenFiles:
          sourceMayOpenFiles ||
          headers.some((header) => this.#mayOpenFiles(header)) ||
          macrosMayOpenFiles(step.words),
      }),
      isCertain: !features.some((one) => one.hidesInputs),
    };
  }

  /** The names an `#include` may have used: the header's path from each folder that holds it. */
  #namesOf(header: string, folders: string[]): string[] {
    const tidy = tidyPath(header);
    const real = `${this.#realFolder(path.dirname(header))}/${path.basename(header)}`;
    const below = (folder: string, file: string): string[] =>
      folder !== '/' && isInside(folder, file) ? [file.slice(folder.length + 1)] : [];
    return [
      ...(path.isAbsolute(tidy) ? [] : [tidy]),
      // GCC reports a system header by its real path, but may spell its search folder differently.
      ...folders.flatMap((one) => [...below(one, tidy), ...below(this.#realFolder(one), real)]),
    ];
  }

  #realFolder(folder: string): string {
    return memo(this.#realFolders, folder, () => {
      const located = this.#snapshot.locate(folder);
      return this.#snapshot.statOf(folder) ? realpathSync.native(located) : located;
    });
  }
}

/** Drops `./` and extra slashes. Unlike `path.normalize`, it leaves `..` alone. */
export function tidyPath(file: string): string {
  const parts = file.split('/').filter((part) => part !== '' && part !== '.');
  return file.startsWith('/') ? `/${parts.join('/')}` : parts.join('/') || '.';
}
