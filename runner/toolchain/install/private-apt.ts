import { chownSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { outputLinesOf, runAttached } from '../../host/process/spawn.ts';
import { UserError } from '../../model/errors.ts';

/** The system's hooks would change its own files, and translations only lengthen the download. */
const CONFIG = `#clear APT::Update;
#clear APT::Install;
#clear AptCli::Hooks;
Acquire::Languages "none";
Acquire::Retries "3";
`;

/**
 * Runs apt with the system's sources and keys, but with all of its state in one folder, so that it
 * needs no root. This apt takes nothing to be installed, and so fetches every dependency.
 */
export class PrivateApt {
  readonly options: string[];
  readonly #folder: string;
  readonly #signal: AbortSignal | undefined;

  constructor(folder: string, signal: AbortSignal | undefined) {
    this.#folder = folder;
    this.#signal = signal;
    mkdirSync(`${folder}/lists/partial`, { recursive: true });
    writeFileSync(`${folder}/config`, CONFIG);
    writeFileSync(`${folder}/status`, '');
    const settings = {
      'Dir::State': folder,
      'Dir::State::lists': `${folder}/lists`,
      'Dir::State::status': `${folder}/status`,
      'Dir::Cache': folder,
      'Dir::Cache::pkgcache': 'packages.bin',
      'Dir::Log': folder,
      'Debug::NoLocking': 'true',
    };
    this.options = [
      `--config-file=${folder}/config`,
      ...Object.entries(settings).flatMap((pair) => ['-o', pair.join('=')]),
    ];
  }

  /** The status is ignored: one unreachable source fails an update, but the others may be enough. */
  async update(): Promise<void> {
    await this.#run(['update']);
  }

  /** Fetches the packages and their dependencies, which apt checks against its signed lists. */
  async download(packages: string[], subfolder: string): Promise<string[]> {
    const archives = `${this.#folder}/${subfolder}`;
    mkdirSync(archives);
    // Under root, apt downloads as another user, to whom it has given this other folder.
    chownSync(archives, statSync(`${this.#folder}/lists/partial`).uid, -1);
    const simulate = ['install', '--simulate', '--no-install-recommends', ...packages];
    const steps = await outputLinesOf('apt-get', [...this.options, ...simulate]);
    const names = steps
      .flatMap((line) => /^Inst (\S+)/.exec(line)?.[1] ?? [])
      // The host's C library works only with its own loader, and programs get the system's loader.
      .filter((name) => name !== 'libc6');
    // If apt found no way to install the packages, the simulation is run again to show why.
    const status = await this.#run(
      names.length > 0 ? ['download', '--no-allow-unauthenticated', ...names] : simulate,
      archives,
    );
    if (status !== 0 || names.length === 0) {
      throw new UserError(
        `apt-get failed with status ${status}, and nothing was installed. Mend what it reports above, and try again.`,
      );
    }
    return readdirSync(archives)
      .filter((name) => name.endsWith('.deb'))
      .map((name) => `${archives}/${name}`);
  }

  #run(args: string[], cwd?: string): Promise<number> {
    return runAttached(['apt-get', ...this.options, ...args], { cwd, signal: this.#signal });
  }
}
