// Finds a Debian mirror and its keys, for a release that is not the host's.
import { isFile, readText } from '../../host/files/files.ts';
import { outputLinesOf } from '../../host/process/spawn.ts';
import { UserError } from '../../model/errors.ts';
import type { InstallOptions } from '../install/offer.ts';
import { PrivateApt, type AptSource } from '../install/private-apt.ts';
import { unpack } from '../install/unpack.ts';

const MIRROR_VARIABLE = 'KIT_RT_DEBIAN_MIRROR';
const KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';
const MIRROR_QUESTION = ['indextargets', '--format', '$(REPO_URI)', 'Label: Debian'];

export type DebianArchive = Omit<AptSource, 'codename'>;

function chosenMirror(): string | undefined {
  const mirror = process.env[MIRROR_VARIABLE]?.trim();
  if (!mirror || /^[a-z][a-z+]*:\S+$/.test(mirror)) return mirror || undefined;
  throw new UserError(
    `${MIRROR_VARIABLE} is not a URL. Give one as in apt's sources, or unset it.`,
  );
}

/** Prefers the mirror that the system uses. `folder` is for what it may have to fetch. */
export async function findDebianArchive(
  folder: string,
  options: InstallOptions,
): Promise<DebianArchive> {
  const known = chosenMirror() ?? (await outputLinesOf('apt-get', MIRROR_QUESTION))[0];
  if (known && isFile(KEYRING)) return { mirror: known, keyring: KEYRING };

  // Ubuntu has Debian's keys as a package, and its debootstrap knows Debian's usual mirror.
  const apt = new PrivateApt(`${folder}/apt`, options.signal);
  await apt.update();
  const mirror = known || (await apt.ask('apt-get', ...MIRROR_QUESTION))[0];
  const wanted = [
    ...(mirror ? [] : ['debootstrap']),
    ...(isFile(KEYRING) ? [] : ['debian-archive-keyring']),
  ];
  const offered = await apt.ask('apt-cache', 'pkgnames');
  const lacked = wanted.filter((name) => !offered.includes(name));
  if (lacked.length > 0)
    throw new UserError(
      `apt has no ${lacked.join(' or ')}, which kit-rt needs to reach Debian's packages. Check that "apt-get update" works and, on Ubuntu, that "universe" is enabled.`,
    );
  const files = `${folder}/files`;
  if (wanted.length > 0) await unpack(await apt.downloadAlone(wanted, 'archives'), files, options);
  return {
    mirror: mirror || usualMirrorOf(`${files}/usr/sbin/debootstrap`),
    keyring: isFile(KEYRING) ? KEYRING : files + KEYRING,
  };
}

function usualMirrorOf(debootstrap: string): string {
  const mirror = /^DEF_MIRROR="(\S+\/debian\/?)"$/m.exec(readText(debootstrap))?.[1];
  if (mirror) return mirror;
  throw new UserError(`no Debian mirror is known here. Set ${MIRROR_VARIABLE} to the URL of one.`);
}
