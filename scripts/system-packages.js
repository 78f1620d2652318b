// Installs through apt what `npm start` and `npm test` lack. It needs the npm packages.
import { register } from 'tsx/esm/api';
import { fail, say } from './clone.js';

register();
const { packagesToInstall } = await import('../runner/toolchain/install/needs.ts');
const { resolveSettings } = await import('../runner/config/resolve.ts');
const { which } = await import('../runner/host/process/which.ts');
const { UserError } = await import('../runner/model/errors.ts');

/** What the tuples lack. `options` are those of the API. */
export async function tupleNeeds(options) {
  try {
    return packagesToInstall((await resolveSettings(options)).tuples);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return fail(error.message);
  }
}

/** Of needs that each name a command in `what`, those that are not on the path. */
export const missingCommands = (needs) => needs.filter(({ what }) => !which(what));

/** Ends the process unless all is there afterwards, or all that is missing is optional. */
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
