// A minimal GitHub Actions runner, which runs the steps of our workflows and action in order.
import { execa } from 'execa';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'yaml';

const readYaml = (file) => parse(readFileSync(file, 'utf8'));

const FUNCTIONS = {
  always: () => true,
  contains: (list, item) => list.includes(item),
  fromJSON: JSON.parse,
  toJSON: JSON.stringify,
};

/**
 * Evaluates a GitHub expression as JavaScript. Each `.name` becomes `?.['name']`, since GitHub
 * allows hyphens in names and look-ups in missing objects.
 */
function evaluate(expression, context) {
  const code = expression.replace(/'[^']*'|\.([a-z][\w-]*)/gi, (all, name) =>
    name ? `?.['${name}']` : all,
  );
  return runInNewContext(code, { ...FUNCTIONS, ...context });
}

const fill = (text, context) =>
  String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, context) ?? '');

const fillAll = (fields, context) =>
  Object.fromEntries(Object.entries(fields ?? {}).map(([key, text]) => [key, fill(text, context)]));

const shouldRun = (condition, isGreen, context) =>
  (isGreen || String(condition).includes('always()')) && evaluate(condition ?? 'true', context);

export class GitHub {
  /** The jobs that ran, each with `name`, `matrix`, `workspace`, `log`, `summary`, `isGreen`. */
  jobs = [];
  artifacts = new Map();
  caches = new Map();
  /** A test can replace these to alter a job's outputs, or to act just before a download. */
  hooks = { outputs: (outputs) => outputs, beforeDownload: () => {} };

  /**
   * `actions/checkout` copies the folder `repository`. `env` is the runner's environment. `remotes`
   * has the folder of each `OWNER/REPO@REF` that is not GitHub's own.
   */
  constructor({ repository, scratch, env, remotes = {} }) {
    Object.assign(this, { repository, scratch, env, remotes });
  }

  async runWorkflow(file) {
    const workflow = readYaml(path.join(this.repository, file));
    const needs = {};
    for (const [name, job] of Object.entries(workflow.jobs)) {
      const isGreen = [job.needs ?? []].flat().every((need) => needs[need].isGreen);
      needs[name] = { isGreen: false };
      if (!shouldRun(job.if, isGreen, {})) continue;
      const given = job.strategy?.matrix ?? { include: [undefined] };
      const matrices = (given.include ? given : evaluate(given.slice(3, -2), { needs })).include;
      const env = { ...workflow.env, ...job.env };
      const runs = [];
      for (const [index, matrix] of matrices.entries()) {
        const context = { needs, matrix, env, strategy: { 'job-index': index }, steps: {} };
        runs.push(await this.runJob(name, job.steps, context));
        needs[name].outputs = this.hooks.outputs(fillAll(job.outputs, context));
      }
      needs[name].isGreen = runs.every((run) => run.isGreen);
    }
  }

  async runJob(name, steps, context = { steps: {} }) {
    const home = mkdtempSync(path.join(this.scratch, 'job '));
    const [workspace, temp, summary] = ['work', 'temp', 'summary'].map((one) => `${home}/${one}`);
    for (const folder of [workspace, temp]) mkdirSync(folder);
    for (const file of [summary, `${home}/path`]) writeFileSync(file, '');
    // As on a hosted runner, each job has the same home folder, and finds it empty.
    const data = path.join(this.scratch, 'data');
    rmSync(data, { recursive: true, force: true });
    const job = { name, matrix: context.matrix, workspace, log: '' };
    this.jobs.push(job);
    job.isGreen = await this.#runSteps(job, steps, context, {
      ...this.env,
      XDG_DATA_HOME: data,
      ...fillAll(context.env, {}),
      GITHUB_ACTIONS: 'true',
      GITHUB_WORKSPACE: workspace,
      GITHUB_STEP_SUMMARY: summary,
      GITHUB_OUTPUT: `${home}/output`,
      GITHUB_PATH: `${home}/path`,
      RUNNER_TEMP: temp,
      RUNNER_ARCH: 'X64',
    });
    return Object.assign(job, { summary: readFileSync(summary, 'utf8') });
  }

  async #runSteps(job, steps, context, env) {
    let isGreen = true;
    for (const step of steps) {
      if (!shouldRun(step.if, isGreen, context)) continue;
      const { isOk = true, outputs = {} } =
        (await (step.run
          ? this.#runShell(job, step, context, env)
          : this.#runAction(job, step.uses, fillAll(step.with, context), env))) ?? {};
      context.steps[step.id] = { outputs, outcome: isOk ? 'success' : 'failure' };
      isGreen &&= isOk;
    }
    return isGreen;
  }

  async #runShell(job, step, context, env) {
    if (step.run.includes('${{')) throw new Error(`text would become shell code in: ${step.run}`);
    writeFileSync(env.GITHUB_OUTPUT, '');
    // With no shell named, a job in a container gets sh.
    const shell = step.shell === 'bash' ? ['bash', '-eo', 'pipefail'] : ['sh', '-e'];
    const added = readFileSync(env.GITHUB_PATH, 'utf8').split('\n').filter(Boolean);
    const PATH = [...added.toReversed(), env.PATH].join(':');
    const { all, exitCode } = await execa(shell[0], [...shell.slice(1), '-c', step.run], {
      cwd: path.resolve(job.workspace, fill(step['working-directory'] ?? '.', context)),
      env: { ...env, PATH, ...fillAll(step.env, context) },
      stdin: 'ignore',
      all: true,
      reject: false,
    });
    job.log += `${all}\n`;
    const lines = readFileSync(env.GITHUB_OUTPUT, 'utf8').matchAll(/^([^=\n]+)=(.*)$/gm);
    const outputs = Object.fromEntries([...lines].map(([, key, value]) => [key, value]));
    return { isOk: exitCode === 0, outputs };
  }

  async #runAction(job, uses, given, env) {
    const at = (...parts) => path.resolve(job.workspace, ...parts);
    const remote = this.remotes[uses];
    if (!remote && !uses.startsWith('./'))
      return this.#standIns[uses.split('@')[0]](given, at, env);
    const folder = remote ? at('../actions', uses) : at(uses);
    if (remote) copy(remote, folder);
    const action = readYaml(path.join(folder, 'action.yml'));
    const defaults = Object.entries(action.inputs).map(([key, input]) => [key, input.default]);
    const inputs = { ...Object.fromEntries(defaults), ...given };
    const context = { inputs, steps: {}, github: { sha: 'c0ffee' } };
    const actionEnv = { ...env, GITHUB_ACTION_PATH: folder };
    return { isOk: await this.#runSteps(job, action.runs.steps, context, actionEnv) };
  }

  #standIns = {
    'actions/checkout': ({ submodules }, at) => {
      copy(this.repository, at());
      if (submodules || !existsSync(at('.gitmodules'))) return;
      for (const [, folder] of readFileSync(at('.gitmodules'), 'utf8').matchAll(/path = (.+)/g))
        rmSync(at(folder), { recursive: true });
    },
    'actions/setup-node': (_, at, env) => {
      mkdirSync(at('../node'), { recursive: true });
      symlinkSync(process.execPath, at('../node/node'));
      appendFileSync(env.GITHUB_PATH, `${at('../node')}\n`);
    },
    'actions/upload-artifact': ({ name, path: folder }, at) => {
      if (existsSync(at(folder))) this.artifacts.set(name, at(folder));
    },
    'actions/download-artifact': ({ pattern, path: folder }, at) => {
      this.hooks.beforeDownload();
      for (const [name, from] of this.artifacts) {
        if (name.startsWith(pattern.replace(/\*$/, ''))) copy(from, at(folder, name));
      }
    },
    'actions/cache/restore': ({ key, path: folder }) => {
      if (this.caches.has(key)) copy(this.caches.get(key), folder);
      return { outputs: { 'cache-hit': String(this.caches.has(key)) } };
    },
    'actions/cache/save': ({ key, path: folder }) => {
      this.caches.set(key, mkdtempSync(path.join(this.scratch, 'cache ')));
      copy(folder, this.caches.get(key));
      return { isOk: !key.includes(',') };
    },
  };
}

const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true });
