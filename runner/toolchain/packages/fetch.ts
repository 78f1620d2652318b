// Fetches the option `packages`, or musl, into a whole sysroot for each architecture.
import { mkdirSync } from 'node:fs';
import { which } from '../../host/process/which.ts';
import { userPackagesFolder } from '../../host/user-packages.ts';
import { groupBy, unique, type Group } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import { whyNoLibc, type Tuple, type TuplePackages } from '../../model/tuple.ts';
import { moveIntoUse, withDraft } from '../install/draft.ts';
import { choosePackage, confirm, type InstallOptions } from '../install/offer.ts';
import { PrivateApt, type AptSource } from '../install/private-apt.ts';
import { packageOfArchive, unpack } from '../install/unpack.ts';
import { arrangeRoot } from './arrange.ts';
import { findDebianArchive, type DebianArchive } from './debian-archive.ts';
import { updateFileList } from './file-list.ts';
import { GLIBC_HEADERS, writeGlibcOnlyNames } from './glibc-names.ts';
import { awaitsPackages, writeManifest } from './manifest.ts';
import { arrangeMusl, muslPackagesWith } from './musl.ts';
import { hostCodename, releaseFor, whyNoRelease, type Release } from './releases.ts';
import { writeGccSpecs } from './sysroot-flags.ts';

/** `libc-bin` has the locale C.UTF-8. Newer releases keep most of iconv in a package of its own. */
const C_LIBRARY = ['libc6-dev', 'libc-bin', 'libc-gconv-modules-extra'];

/** One sysroot, which tuples of one architecture share. */
interface WantedSysroot extends Omit<TuplePackages, 'release'> {
  tuple: Tuple;
  /** The names of its tuples, for messages. */
  label: string;
  arch: string;
  release: Release;
}

/** Package lists that offer a C library for the architecture. */
interface OpenLists {
  apt: PrivateApt;
  offered: string[];
  /** Every source answered. */
  isWhole: boolean;
}

function wantedBy(tuples: Group<Tuple>): WantedSysroot[] {
  const [tuple] = tuples;
  const { packages, debianArch: arch } = tuple;
  if (!packages || arch === undefined) return [];
  const label = tuples.map(({ name }) => name).join(', ');
  const release = releaseFor(arch, packages.release, hostCodename());
  return [{ ...packages, tuple, label, arch, release }];
}

/** Gives the names of the tuples for which it fetched, or would fetch. */
export async function fetchSysroots(
  tuples: Tuple[],
  options: InstallOptions & { upgrade?: boolean },
): Promise<string[]> {
  const { say, dryRun, upgrade } = options;
  const hosted = tuples.filter((tuple) => !whyNoLibc(tuple));
  for (const reason of hosted.flatMap((tuple) => whyNoRelease(tuple) ?? []))
    say(`Hosted tests will be skipped: ${reason}.`);
  const isWanted = (tuple: Tuple): boolean =>
    upgrade ? tuple.packages !== undefined && !whyNoRelease(tuple) : awaitsPackages(tuple);
  const alike = groupBy(hosted.filter(isWanted), ({ packages }) => packages?.folder);
  const sysroots = [...alike.values()].flatMap(wantedBy);
  if (sysroots.length === 0) return [];
  if (!which('apt-get'))
    throw new UserError(
      `${sysroots[0]?.names.length ? '"packages"' : 'fetching musl'} needs apt-get, which this system lacks. Use the Docker image, or give a tuple of your own a "sysroot".`,
    );
  say(`${dryRun ? 'Would install' : 'Installing'} into ${userPackagesFolder()}:`);
  for (const { label, release, names } of sysroots)
    say(`  a sysroot for ${label}, from ${release.codename}, with ${names.join(' ') || 'musl'}`);
  if (!dryRun) {
    await confirm('Go ahead?', options);
    await withDraft(options, async (draft) => {
      const fetcher = new SysrootFetcher(draft, options);
      // Another setup may have fetched one while this one waited.
      for (const one of sysroots) if (isWanted(one.tuple)) await fetcher.fetch(one);
    });
  }
  return sysroots.map(({ label }) => label);
}

class SysrootFetcher {
  readonly #draft: string;
  readonly #options: InstallOptions;
  #archive: Promise<DebianArchive> | undefined;
  #folderCount = 0;

  constructor(draft: string, options: InstallOptions) {
    this.#draft = draft;
    this.#options = options;
  }

  async fetch(wanted: WantedSysroot): Promise<void> {
    const { tuple, label, names, release } = wanted;
    const options = this.#options;
    options.say(`Fetching the sysroot for ${label}`);
    const lists = await this.#openLists(wanted);
    const { apt, offered } = lists;
    await requireKnown(wanted, lists);
    const gccMajor = await usualGccOf(lists);
    const base = [...C_LIBRARY, `libstdc++-${gccMajor}-dev`].filter((name) =>
      offered.includes(name),
    );
    const archives = await (tuple.muslFormOf
      ? apt.downloadAlone(muslPackagesWith(gccMajor), 'archives')
      : apt.download(unique([...base, ...names]), 'archives'));

    const made = this.#newFolder();
    await unpack(archives, `${made}/root`, options);
    arrangeRoot(`${made}/root`, tuple);
    if (tuple.muslFormOf) {
      const roots = { musl: `${made}/root`, glibc: this.#newFolder() };
      arrangeMusl(roots.musl, tuple, gccMajor);
      await unpack(await apt.downloadAlone([GLIBC_HEADERS], 'glibc'), roots.glibc, options);
      writeGlibcOnlyNames(made, roots, tuple);
    }
    writeGccSpecs(made, tuple, gccMajor);
    const versions = Object.fromEntries(archives.map(packageOfArchive));
    writeManifest(made, { release: release.codename, versions });
    moveIntoUse(made, wanted.folder, this.#draft);
    if (!tuple.muslFormOf) await updateFileList(apt, options);
  }

  /** The system's sources may be held to the host's architecture, so Debian's own come second. */
  async #openLists({ arch, release, label }: WantedSysroot): Promise<OpenLists> {
    const { codename, isHosts } = release;
    const open = async (source?: AptSource): Promise<OpenLists> => {
      const apt = new PrivateApt(this.#newFolder(), this.#options.signal, { arch, source });
      const isWhole = await apt.update();
      return { apt, isWhole, offered: await apt.ask('apt-cache', 'pkgnames') };
    };
    const openDebians = async (): Promise<OpenLists> => {
      this.#archive ??= findDebianArchive(this.#newFolder(), this.#options);
      return open({ ...(await this.#archive), codename });
    };
    const hasLibc = ({ offered }: OpenLists): boolean => offered.includes('libc6-dev');
    const own = isHosts ? await open() : undefined;
    const lists = own && (hasLibc(own) || !own.isWhole) ? own : await openDebians();
    if (hasLibc(lists)) return lists;
    throw new UserError(
      lists.isWhole
        ? `the mirror has no ${arch} packages of ${codename}, which ${label} needs. Choose another with --packages-release, or leave ${label} out of --tuple.`
        : `apt could not get the list of ${arch} packages of ${codename}, which ${label} needs. Check the release's name, or mend the network or the mirror that it reports above.`,
    );
  }

  #newFolder(): string {
    const folder = `${this.#draft}/${this.#folderCount++}`;
    mkdirSync(folder);
    return folder;
  }
}

/** apt takes a name that it does not know for a pattern, and might fetch something else. */
async function requireKnown(
  { names, label, release }: WantedSysroot,
  { apt, offered, isWhole }: OpenLists,
): Promise<void> {
  const withVirtual = new Set(await apt.ask('apt-cache', 'pkgnames', '--all-names'));
  const lines = names
    .filter((name) => !withVirtual.has(name))
    .map(
      (name) =>
        `${release.codename} has no package "${name}" for ${label}. ${didYouMean(name, offered)}`,
    );
  if (lines.length === 0) return;
  if (!isWhole) lines.push('Or it may be in a source that failed, which apt reports above.');
  throw new UserError(lines.join('\n'));
}

/** Gives the version of the GCC with which the release's own libraries are built. */
async function usualGccOf({ apt, offered }: OpenLists): Promise<string> {
  const depends = await apt.ask('apt-cache', 'depends', 'g++');
  const usual = /\bg\+\+-(\d+)/.exec(depends.join('\n'))?.[1] ?? '*';
  return choosePackage([`libstdc++-${usual}-dev`], offered)?.match(/\d+/)?.[0] ?? '';
}
