// `npm start`: installs what is missing, then runs the bundled suite with any further arguments.
import { parseArgs } from 'node:util';
import { buildIfStale, handOver, inRoot, installNpmPackages } from './clone.js';

installNpmPackages();
buildIfStale();

const args = process.argv.slice(2);
const { values } = parseArgs({
  args,
  strict: false,
  options: {
    tuple: { type: 'string', multiple: true },
    config: { type: 'string' },
    help: { type: 'boolean', short: 'h' },
  },
});
// A flag that lacks its value is parsed as `true`. Install nothing then, and let kit-rt explain.
const willRun = ![values.help, values.config, ...(values.tuple ?? [])].includes(true);
if (willRun) {
  const { installSystemPackages, tupleNeeds } = await import('./system-packages.js');
  const needs = await tupleNeeds({ tuples: values.tuple, config: values.config });
  // Do not ask on every start for packages that a run can do without. `kit-rt setup` offers them.
  if (needs.some((need) => !need.isOptional))
    await installSystemPackages(needs, { mayUseUserFolder: true });
}

handOver([inRoot('dist/bin/kit-rt.js'), 'test', '--bundled', ...args]);
