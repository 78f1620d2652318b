// Installs with apt what `npm start` and `npm test` need. Install the npm packages first.
import { register } from 'tsx/esm/api';
import { fail, say } from './clone.js';

register();
const { packagesToInstall } = await import('../runner/toolchain/install/needs.ts');
const { resolveSettings } = await import('../runner/config/resolve.ts');
const { which } = await import('../runner/host/process/which.ts');
const { UserError } = await import('../runner/model/errors.ts');

/** Lists the system packages that the selected tuples lack. `options` are the API's options. */
export async function tupleNeeds(options) {
  try {
    return packagesToInstall((await resolveSettings(options)).tuples);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return fail(error.message);
  }
}

/** Keeps the needs whose command, named in `what`, is not on the path. */
export const missingCommands = (needs) => needs.filter(({ what }) => !which(what));

/** Installs the packages. A failure ends the process, unless every need is optional. */
export async function installSystemPackages(needs) {
  if (needs.length === 0) return;
  const { install } = await import('../runner/toolchain/install/apt.ts');
  try {
    await install(needs, { say });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (needs.some((need) => !need.isOptional)) fail(error.message);
    say(`kit-rt: warning: ${error.message}`);
  }
}
