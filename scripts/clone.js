// Prepares a fresh clone by installing the npm packages and building dist/. This runs before any
// package is installed, so it can import only Node's own modules.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const inRoot = (...parts) => path.join(root, ...parts);
export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

// Messages go to standard error, as `npm pack` and `npm start -- --json` need standard output.
export const say = (line) => process.stderr.write(`${line}\n`);

export function fail(message) {
  say(`kit-rt: ${message}`);
  process.exit(2);
}

export function mustRun(file, args) {
  const { status, error } = spawnSync(file, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0)
    fail(`"${[file, ...args].join(' ')}" failed: ${error?.message ?? 'see above'}.`);
}

function checkNode() {
  const least = readJson(inRoot('package.json')).engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(least, 'en', { numeric: true }) < 0) {
    fail(`this is Node ${process.versions.node}. Install Node ${least} or later.`);
  }
}

function missingNpmPackages() {
  const { dependencies, devDependencies } = readJson(inRoot('package.json'));
  const { packages } = readJson(inRoot('package-lock.json'));
  return Object.keys({ ...dependencies, ...devDependencies }).filter((name) => {
    const manifest = inRoot('node_modules', name, 'package.json');
    const locked = packages[`node_modules/${name}`]?.version;
    return !existsSync(manifest) || readJson(manifest).version !== locked;
  });
}

export function installNpmPackages() {
  checkNode();
  const missing = missingNpmPackages();
  if (missing.length === 0) return;
  say(`Installing with npm: ${missing.join(' ')}`);
  mustRun('npm', [
    'install',
    // Without this, npm would run the `prepare` script, which calls this function again.
    '--ignore-scripts',
    // Override settings inherited from a parent npm, such as those of `install -g --omit=dev`.
    '--global=false',
    '--location=project',
    '--dry-run=false',
    '--include=dev',
    '--include=optional',
    `--prefix=${root}`,
    '--no-save',
    '--no-audit',
    '--no-fund',
  ]);
}

export const build = () => mustRun(process.execPath, ['scripts/build.js']);

export function buildIfStale() {
  const changedAt = (file) => statSync(inRoot(file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const builtAt = Math.min(changedAt('dist/bin/kit-rt.js'), changedAt('dist/api/index.js'));
  const sources = readdirSync(inRoot('runner'), { recursive: true }).map(
    (file) => `runner/${file}`,
  );
  const inputs = [...sources, 'package.json', 'package-lock.json', 'scripts/build.js'];
  if (inputs.some((file) => changedAt(file) >= builtAt)) build();
}

/** Runs a Node program as a child, forwarding signals to it and adopting its exit status. */
export function handOver(args) {
  const child = spawn(process.execPath, args, { stdio: 'inherit' });
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => child.kill(name));
  child.on('exit', (code, signal) => (process.exitCode = code ?? 128 + constants.signals[signal]));
}
