// Times kit-rt against lit and against ninja with ctest. docs/performance.md has the method.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { generateCases } from './cases.js';
import { medians, run } from './measure.js';
import { timePages } from './page.js';
import { LIT, setUpPeers } from './peers.js';
import { setUpProject } from './project.js';

const { values: options } = parseArgs({
  options: {
    cases: { type: 'string', default: '100' },
    rounds: { type: 'string', default: '3' },
    jobs: { type: 'string', default: '2' },
    only: { type: 'string', default: 'peers,project,start,scale,page' },
    hosted: { type: 'string' },
  },
});
const { jobs } = options;
const rounds = Number(options.rounds);
const cli = fileURLToPath(new URL('../dist/bin/kit-rt.js', import.meta.url));
const home = mkdtempSync(path.join(tmpdir(), 'kit-bench-'));

function projectOf(name, count) {
  const folder = `${home}/${name}`;
  mkdirSync(folder);
  if (count > 0) generateCases(`${folder}/cases`, count);
  const cache = `${folder}/.cache`;
  const kit = (args, nodeArgs = []) =>
    run(
      [process.execPath, ...nodeArgs, cli, 'test', '-j', jobs, '--cache-dir', cache, ...args],
      folder,
    );
  const cold = (...args) => {
    rmSync(cache, { recursive: true, force: true });
    return kit(...args);
  };
  return { folder, kit, cold };
}

function show(title, times) {
  console.log(`\n${title}`);
  for (const [name, seconds] of Object.entries(times))
    console.log(`  ${name.padEnd(52)}${seconds.toFixed(3).padStart(8)} s`);
}

function ratio(name, value, { least, most }) {
  const isMet = value >= (least ?? 0) && value <= (most ?? Infinity);
  const target = least === undefined ? `at most ${most}` : `at least ${least}`;
  const verdict = (least ?? most) === undefined ? '' : `  ${isMet ? 'met' : 'MISSED'}: ${target}`;
  console.log(`  ${name.padEnd(52)}${value.toFixed(2).padStart(8)}${verdict}`);
}

function againstPeers() {
  if (!existsSync(LIT))
    throw new Error('Install the peers: apt-get install llvm-19-tools ninja-build cmake qemu-user');
  const { folder, kit, cold } = projectOf('peers', options.hosted ? 0 : Number(options.cases));
  const args = options.hosted ? [path.resolve(options.hosted), '--hosted', '--cflags=-w'] : [];
  cold(args);
  const { results } = JSON.parse(readFileSync(`${folder}/results/results.json`, 'utf8'));
  const [usual, tuned] = [true, false].map((isUsual) =>
    setUpPeers({ results, project: folder, folder: `${home}/peer-${isUsual}`, jobs, isUsual }),
  );
  const times = medians(rounds, {
    'cold: kit-rt': () => cold(args),
    'cold: ninja, ctest': usual.cold,
    'cold: ninja, ctest with our linker and qemu': tuned.cold,
    'cold: lit': usual.lit,
    'cold: lit with our linker and qemu': tuned.lit,
  });
  const warm = medians(2 * rounds + 1, {
    'warm: kit-rt': () => kit(args),
    'warm: ninja, ctest': usual.warm,
    'warm: ninja, ctest with our linker and qemu': tuned.warm,
    'unchanged: kit-rt --changed': () => kit([...args, '--changed']),
    'floor: qemu alone': tuned.floor,
  });
  Object.assign(times, warm);
  show(`${results.length} results on ${jobs} workers`, times);
  const faster = (ours, theirs) => times[theirs] / times[ours];
  console.log('\nTimes faster than ninja and ctest');
  ratio('cold', faster('cold: kit-rt', 'cold: ninja, ctest'), { least: 2.5 });
  ratio('warm', faster('warm: kit-rt', 'warm: ninja, ctest'), { least: 1 });
  ratio(
    '--changed, against their warm run',
    faster('unchanged: kit-rt --changed', 'warm: ninja, ctest'),
    { least: 5 },
  );
  for (const state of ['cold', 'warm']) {
    ratio(
      `${state}, when they have our linker and qemu`,
      faster(`${state}: kit-rt`, `${state}: ninja, ctest with our linker and qemu`),
      {},
    );
  }
  ratio('cold, against lit', faster('cold: kit-rt', 'cold: lit'), {});
}

function againstHand() {
  for (const system of ['cmake', 'meson']) {
    const { folder, kit, cold } = projectOf(system, 0);
    const hand = setUpProject({ system, folder, build: `${home}/${system}-by-hand`, jobs });
    const args = [`--${system}`, 'source', '--tuple', 's390x'];
    const times = {
      ...medians(rounds, { 'cold: kit-rt': () => cold(args), 'cold: by hand': hand.cold }),
      ...medians(2 * rounds + 1, {
        'unchanged: kit-rt': () => kit(args),
        'unchanged: by hand': hand.warm,
      }),
    };
    show(`A ${system} project on ${jobs} workers`, times);
    for (const state of ['cold', 'unchanged']) {
      const extra = (times[`${state}: kit-rt`] - 0.3) / times[`${state}: by hand`];
      ratio(`${state}, less 0.3 s, against by hand`, extra, { most: 1.15 });
    }
  }
}

function startUp() {
  const { kit } = projectOf('start', 1);
  const one = () => kit(['cases/case_00000.c', '--tuple', 'rv64']);
  one();
  const times = medians(10 * rounds + 1, {
    'one warm case': one,
    'node -e 0': () => run([process.execPath, '-e', '0']),
  });
  show('The whole command', times);
  ratio('one warm case, in starts of Node', times['one warm case'] / times['node -e 0'], {
    most: 3,
  });
}

function scale() {
  const peak = `${home}/peak`;
  const recordPeak = `data:text/javascript,import fs from 'node:fs';process.on('exit',()=>fs.writeFileSync(${JSON.stringify(peak)},''+process.resourceUsage().maxRSS))`;
  const [small, large] = [1000, 10_000].map((count) => {
    const { kit, cold } = projectOf(`scale-${count}`, count / 2);
    const args = [
      ['--tuple', 'aa64,rv64'],
      ['--import', recordPeak],
    ];
    const measure = (start) => ({
      seconds: start(...args),
      megabytes: Number(readFileSync(peak, 'utf8')) / 1024,
    });
    return { cold: measure(cold), warm: measure(kit) };
  });
  for (const state of ['cold', 'warm']) {
    show(`Scale, ${state}, one run each`, {
      '1,000 results': small[state].seconds,
      '10,000 results': large[state].seconds,
    });
    ratio('10,000 against 1,000', large[state].seconds / small[state].seconds, { most: 11 });
    ratio('peak memory in MB', large[state].megabytes, { most: 300 });
  }
}

async function resultsPage() {
  const setUp = { cli, folder: `${home}/page`, rounds: 2 * rounds + 1 };
  for (const [period, title] of [
    [50, '1 case in 50 crashes'],
    [1, 'every case crashes'],
  ]) {
    const [small, large] = await timePages(setUp, [
      [500, period],
      [50_000, period],
    ]);
    show(`The results page, when ${title}`, {
      'open 500 results': small.open,
      'open 50,000 results': large.open,
      'a key in the search of 500': small.key,
      'a key in the search of 50,000': large.key,
      'the slowest key in the search of 50,000': large.slowestKey,
    });
    // Either of the two targets for opening is enough.
    const times = large.open / small.open;
    ratio('50,000 against 500', times, large.open < 2 ? {} : { most: 3 });
    ratio('seconds to open 50,000', large.open, large.open < 2 ? { most: 2 } : {});
    ratio('MB of 50,000', large.megabytes, {});
  }
}

try {
  console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, medians`);
  const parts = {
    peers: againstPeers,
    project: againstHand,
    start: startUp,
    scale,
    page: resultsPage,
  };
  for (const name of options.only.split(',')) await parts[name]();
} finally {
  rmSync(home, { recursive: true, force: true });
}
