// Times the results page in Chromium, for a small run and a large one.
import { execFileSync } from 'node:child_process';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { median, run } from './measure.js';

const SUITES = 'aa64 x64 rv64 arm mips ppc64le s390x x86 la64 thumb'
  .split(' ')
  .flatMap((tuple) =>
    ['0', '2'].map((opt) => ({ tuple, variant: `O${opt}`, opt, traits: [], tools: {} })),
  );

const SEARCH = 'group_1 sigsegv mips';

/** Makes a result. A failure has its own source line, stack, output and commands. */
function resultOf(number, { tuple, variant, opt }, hasFailed) {
  const id = `cases/group_${number % 20}/case_${number}`;
  const file = `${id}.c`;
  const ending = { exitCode: 42, signal: null, location: null, threads: [] };
  const durationMs = 5 + (number % 40);
  const pass = {
    case: id,
    tuple,
    variant,
    file,
    status: 'pass',
    message: '',
    durationMs,
    ...ending,
  };
  if (!hasFailed) return pass;
  const frames = ['lookup', 'insert', 'test_main'].map((name, depth) => ({
    function: name,
    offset: 4 * SUITES.findIndex((suite) => suite.tuple === tuple),
    file,
    line: 10 + 10 * depth,
    address: '0x10000',
  }));
  return {
    ...pass,
    status: 'crash',
    message: 'SIGSEGV',
    exitCode: null,
    signal: 'SIGSEGV',
    location: { file, line: 10 },
    excerpts: [
      { file, line: 10, lines: [{ number: 10, text: `  return table[${number}]->next;` }] },
    ],
    threads: [{ id: 1, stop: 'completed', omitted: 0, frames }],
    stdout: `inserting key ${number} on ${tuple} at ${variant}\n`,
    rerun: `kit-rt test ${file} --tuple ${tuple} --opt ${opt}`,
    commands: [`clang --target=${tuple} -${variant} ${'-fflag '.repeat(40)}${file}`],
  };
}

/** Has `merge` write the page of a generated run, in which every `period`th case crashes. */
function writePage(cli, folder, count, period) {
  const results = Array.from({ length: count / SUITES.length }, (_, number) =>
    SUITES.map((suite) => resultOf(number, suite, number % period === 0)),
  ).flat();
  const info = { version: 1, complete: true, runner: '', startedAt: '', durationMs: 0 };
  mkdirSync(`${folder}/run`, { recursive: true });
  writeFileSync(`${folder}/run/results.json`, JSON.stringify({ ...info, suites: SUITES, results }));
  run([process.execPath, cli, 'merge', 'run', '--out', 'merged'], folder, 1);
  return `${folder}/merged/index.html`;
}

/** Runs in the browser. Gives the time since navigation at which the next frame has been painted. */
const afterPaint = () =>
  new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));

async function timePage(browser, file) {
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(file).href);
  const open = await page.evaluate(afterPaint);
  await page.locator('#grid td').first().waitFor();
  await page.focus('#search');
  const keys = [];
  for (const key of SEARCH) {
    const before = await page.evaluate(afterPaint);
    await page.keyboard.type(key);
    keys.push((await page.evaluate(afterPaint)) - before);
  }
  await page.close();
  return { open: open / 1000, key: median(keys) / 1000, slowestKey: Math.max(...keys) / 1000 };
}

/** Returns median times in seconds, and the size of the file, for each `[count, period]`. */
export async function timePages({ cli, folder, rounds }, runs) {
  const files = runs.map((shape) => writePage(cli, `${folder}/${shape.join('-')}`, ...shape));
  const executablePath = String(execFileSync('sh', ['-c', 'command -v chromium'])).trim();
  const browser = await chromium.launch({ executablePath });
  const times = files.map(() => []);
  try {
    for (let round = 0; round < rounds; round++)
      for (const [index, file] of files.entries()) times[index].push(await timePage(browser, file));
  } finally {
    await browser.close();
  }
  return times.map((own, index) => ({
    ...Object.fromEntries(
      Object.keys(own[0]).map((name) => [name, median(own.map((one) => one[name]))]),
    ),
    megabytes: statSync(files[index]).size / 1e6,
  }));
}
