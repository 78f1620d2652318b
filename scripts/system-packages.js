// Installs with apt what `npm start` and `npm test` need. Install the npm packages first.
import { register } from 'tsx/esm/api';
import { fail, say } from './clone.js';

register();
const { packagesToInstall } = await import('../runner/cli/checkups.ts');
const { resolveSettings } = await import('../runner/config/resolve.ts');
const { versionsOf, which } = await import('../runner/host/process/which.ts');
const { UserError } = await import('../runner/model/errors.ts');
const { REFERENCE_LLVM } = await import('../runner/toolchain/candidates.ts');

/** Lists the system packages that the selected tuples lack. `options` are the API's options. */
export async function tupleNeeds(options) {
  try {
    // The boards' libraries are a large download, which only `kit-rt setup` makes.
    const needs = await packagesToInstall(resolveSettings(options), {});
    return needs.filter(({ boardLibraries }) => !boardLibraries);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return fail(error.message);
  }
}

/** Keeps the needs whose command, named in `what`, is not on the path. */
export const missingCommands = (needs) => needs.filter(({ what }) => !which(what));

const OLDEST_CLANG = 14;

/** Asks for the oldest and the newest clang that apt has, unless such a release is installed. */
export function otherClangs() {
  const majors = versionsOf('clang').map((file) => Number(/\d+$/.exec(file)[0]));
  const older = Array.from(
    { length: REFERENCE_LLVM - OLDEST_CLANG },
    (_, index) => `clang-${OLDEST_CLANG + index}`,
  );
  return [
    majors.some((major) => major < REFERENCE_LLVM)
      ? []
      : { what: 'an older clang', choices: older },
    majors.some((major) => major > REFERENCE_LLVM)
      ? []
      : { what: 'a newer clang', choices: ['clang-*'] },
  ]
    .flat()
    .map((need) => ({ ...need, isOptional: true }));
}

/**
 * Installs the packages. A failure ends the process, unless every need is optional. With
 * `mayUseUserFolder`, someone who cannot be root is offered `setup --user`.
 */
export async function installSystemPackages(needs, { mayUseUserFolder = false } = {}) {
  if (needs.length === 0) return;
  const { canBeRoot, install } = await import('../runner/toolchain/install/apt.ts');
  const { installForUser } = await import('../runner/toolchain/install/user-install.ts');
  const isForUser = mayUseUserFolder && !canBeRoot();
  if (isForUser)
    say('There is neither root nor sudo, so this does what "kit-rt setup --user" does.');
  try {
    await (isForUser ? installForUser : install)(needs, { say });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (needs.some((need) => !need.isOptional)) fail(error.message);
    say(`kit-rt: warning: ${error.message}`);
  }
}
