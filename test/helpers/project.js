import test from 'ava';
import { execa } from 'execa';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const repoRoot = fileURLToPath(new URL('../..', import.meta.url));
export const cli = path.join(repoRoot, 'dist/bin/kit-rt.js');

/**
 * Most tests share a cache, as a user's projects do: probing the tools afresh would double their
 * time. `npm test` empties it. These files test what happens before or inside the cache.
 */
const SHARED_CACHE = path.join(repoRoot, 'node_modules/.cache/kit-rt-tests');
const NEEDS_OWN_CACHE =
  /\/test\/(?:build|host|toolchain|workflows)\/|\/(?:api|package|litter|unfinished|trees|edits|setup|live|misbehaving)\./;

/**
 * Makes a temporary project with the given files, and gives functions to edit it and run kit-rt in
 * it. The project is removed when the test ends.
 */
export function project(t, files = {}) {
  const home = realpathSync(mkdtempSync(path.join(tmpdir(), 'kit-test-')));
  t.teardown(() => rmSync(home, { recursive: true, force: true }));
  const root = path.join(home, 'project');
  const tmp = path.join(home, 'tmp');
  mkdirSync(root);
  mkdirSync(tmp);

  const env = {
    TMPDIR: tmp,
    KIT_RT_CACHE_DIR: NEEDS_OWN_CACHE.test(test.meta.file)
      ? path.join(home, 'cache')
      : SHARED_CACHE,
    XDG_DATA_HOME: path.join(home, 'data'),
    NODE_EXTRA_CA_CERTS: undefined,
    GITHUB_ACTIONS: undefined,
    GITHUB_STEP_SUMMARY: undefined,
    FORCE_COLOR: undefined,
  };
  const self = {
    root,
    tmp,
    env,
    path: (file) => path.join(root, file),
    read: (file) => readFileSync(self.path(file), 'utf8'),
    write(file, content, options) {
      mkdirSync(path.dirname(self.path(file)), { recursive: true });
      writeFileSync(self.path(file), content, options);
    },
    /** Makes `file` a symbolic link to `target`, in place of any earlier link. */
    link(file, target) {
      mkdirSync(path.dirname(self.path(file)), { recursive: true });
      rmSync(self.path(file), { force: true });
      symlinkSync(target, self.path(file));
    },
    /** Starts `kit-rt ...args`. Awaiting it gives `exitCode`, `stdout`, `stderr` and `all`. */
    kit: (args, options = {}) =>
      execa(process.execPath, [cli, ...args], {
        cwd: root,
        all: true,
        reject: false,
        stdin: 'ignore',
        ...options,
        env: { ...env, ...options.env },
      }),
    report: (folder = 'results') => JSON.parse(self.read(`${folder}/results.json`)),
    /**
     * Runs `kit-rt test ...args`. Gives what `kit` does, plus the `report`, its `results`, and the
     * first of them as `result`.
     */
    async test(args = [], options = {}) {
      if (!args.includes('--failed')) rmSync(self.path('results/results.json'), { force: true });
      const run = await self.kit(['test', ...args], options);
      try {
        const report = self.report();
        return Object.assign(run, { report, results: report.results, result: report.results[0] });
      } catch {
        throw new Error(`kit-rt exited ${run.exitCode} without results:\n${run.all}`);
      }
    },
  };
  for (const [file, content] of Object.entries(files)) self.write(file, content);
  return self;
}

/** Copies these parts of kit-rt into the folder `kit` of a project. */
export function copyKit(p, parts) {
  for (const part of parts)
    cpSync(`${repoRoot}/${part}`, p.path(`kit/${part}`), { recursive: true });
}
