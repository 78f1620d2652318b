import { chownSync, copyFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { isFile } from '../../host/files/files.ts';
import { outputLinesOf, runAttached } from '../../host/process/spawn.ts';
import { UserError } from '../../model/errors.ts';

/** The system's hooks would change its own files, and translations only lengthen the download. */
const CONFIG = `#clear APT::Update;
#clear APT::Install;
#clear AptCli::Hooks;
Acquire::Languages "none";
Acquire::Retries "3";
`;

/** The lists of each package's files, which apt does not fetch unless it is told how. */
const CONTENTS_CONFIG = `Acquire::IndexTargets::deb::Contents-deb {
  MetaKey "$(COMPONENT)/Contents-$(ARCHITECTURE)";
  flatMetaKey "Contents-$(ARCHITECTURE)";
  ShortDescription "Contents-$(ARCHITECTURE)";
  Description "$(RELEASE)/$(COMPONENT) $(ARCHITECTURE) Contents";
  flatDescription "$(RELEASE) Contents";
  KeepCompressed "true";
};
`;

export interface AptSource {
  mirror: string;
  codename: string;
  keyring: string;
}

/** How a private apt differs from the system's. */
export interface AptView {
  /** Debian's name for the one architecture whose packages it sees. */
  arch?: string;
  /** Takes the place of the system's sources and keys. */
  source?: AptSource;
}

const onlyArch = (arch: string): string =>
  `#clear APT::Architectures;\nAPT::Architecture "${arch}";\nAPT::Architectures { "${arch}"; };\n`;

/** Writes the source's files into `folder`, and gives the settings that lead apt to them alone. */
function settingsForOnly(
  { mirror, codename, keyring }: AptSource,
  folder: string,
): Record<string, string> {
  for (const name of ['empty', 'keys']) mkdirSync(`${folder}/${name}`);
  writeFileSync(`${folder}/sources.list`, `deb ${mirror} ${codename} main\n`);
  // The option `signed-by` takes no path with a space in it.
  copyFileSync(keyring, `${folder}/keys/debian.gpg`);
  return {
    'Dir::Etc::sourcelist': `${folder}/sources.list`,
    'Dir::Etc::sourceparts': `${folder}/empty`,
    'Dir::Etc::trusted': `${folder}/empty/none.gpg`,
    'Dir::Etc::trustedparts': `${folder}/keys`,
    // The system's preferences are about its own release, and may forbid any other.
    'Dir::Etc::preferences': `${folder}/empty/none`,
    'Dir::Etc::preferencesparts': `${folder}/empty`,
    'APT::Default-Release': '',
  };
}

const aptFailure = (status: number): UserError =>
  new UserError(
    `apt-get failed with status ${status}, and nothing was installed. Mend what it reports above, and try again.`,
  );

/**
 * Runs apt with the system's sources and keys, but with all of its state in one folder, so that it
 * needs no root. This apt takes nothing to be installed, and so fetches every dependency.
 */
export class PrivateApt {
  readonly options: string[];
  readonly #folder: string;
  readonly #signal: AbortSignal | undefined;

  constructor(folder: string, signal: AbortSignal | undefined, view: AptView = {}) {
    this.#folder = folder;
    this.#signal = signal;
    mkdirSync(`${folder}/lists/partial`, { recursive: true });
    writeFileSync(`${folder}/config`, CONFIG + (view.arch ? onlyArch(view.arch) : ''));
    writeFileSync(`${folder}/status`, '');
    const settings = {
      'Dir::State': folder,
      'Dir::State::lists': `${folder}/lists`,
      'Dir::State::status': `${folder}/status`,
      'Dir::Cache': folder,
      'Dir::Cache::pkgcache': 'packages.bin',
      'Dir::Log': folder,
      'Debug::NoLocking': 'true',
      ...(view.source && settingsForOnly(view.source, folder)),
    };
    this.options = [
      `--config-file=${folder}/config`,
      ...Object.entries(settings).flatMap((pair) => ['-o', pair.join('=')]),
    ];
  }

  /** Says whether every source answered. If one does not, the others may still be enough. */
  async update(): Promise<boolean> {
    return (await this.#run(['-o', 'APT::Update::Error-Mode=any', 'update'])) === 0;
  }

  /** Gives the lines of an answer from this apt's lists. */
  ask(tool: 'apt-get' | 'apt-cache', ...args: string[]): Promise<string[]> {
    return outputLinesOf(tool, [...this.options, ...args], this.#signal);
  }

  /**
   * Quietly fetches the lists of each package's files, and gives the paths of those that came. This is
   * an update of its own, since one that fails makes apt drop the packages of that source too.
   */
  async fetchContents(): Promise<string[]> {
    const config = `--config-file=${this.#folder}/contents-config`;
    writeFileSync(`${this.#folder}/contents-config`, CONTENTS_CONFIG);
    await this.ask('apt-get', config, '-o', 'Acquire::Retries=0', 'update');
    const question = ['indextargets', '--format', '$(FILENAME)', 'Identifier: Contents-deb'];
    return (await this.ask('apt-get', config, ...question)).filter(isFile);
  }

  /** Fetches the packages and their dependencies, which apt checks against its signed lists. */
  async download(packages: string[], subfolder: string, leftOut: string[] = []): Promise<string[]> {
    const simulate = ['install', '--simulate', '--no-install-recommends', ...packages];
    const names = (await this.ask('apt-get', ...simulate))
      .flatMap((line) => /^Inst (\S+)/.exec(line)?.[1] ?? [])
      .filter((name) => !leftOut.includes(name));
    // If apt found no way to install the packages, the simulation is run again to show why.
    if (names.length === 0) throw aptFailure(await this.#run(simulate));
    return this.downloadAlone(names, subfolder);
  }

  /** Like `download`, but without the dependencies. */
  async downloadAlone(packages: string[], subfolder: string): Promise<string[]> {
    const archives = `${this.#folder}/${subfolder}`;
    mkdirSync(archives);
    // Under root, apt downloads as another user, to whom it has given this other folder.
    chownSync(archives, statSync(`${this.#folder}/lists/partial`).uid, -1);
    const status = await this.#run(
      ['download', '--no-allow-unauthenticated', ...packages],
      archives,
    );
    if (status !== 0) throw aptFailure(status);
    return readdirSync(archives)
      .filter((name) => name.endsWith('.deb'))
      .toSorted()
      .map((name) => `${archives}/${name}`);
  }

  #run(args: string[], cwd?: string): Promise<number> {
    return runAttached(['apt-get', ...this.options, ...args], { cwd, signal: this.#signal });
  }
}
