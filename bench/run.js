// Times kit-rt against lit and against ninja with ctest. docs/performance.md has the method.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { setUpXargs } from './board.js';
import { generateCases } from './cases.js';
import { setUpContainer } from './container.js';
import { median, run, takeTurns } from './measure.js';
import { timePages } from './page.js';
import { LIT, setUpPeers } from './peers.js';
import { setUpProject, TUPLES } from './project.js';

const { values: options } = parseArgs({
  options: {
    cases: { type: 'string', default: '100' },
    rounds: { type: 'string', default: '3' },
    jobs: { type: 'string', default: '2' },
    only: {
      type: 'string',
      default: 'freestanding,hosted,cmake,meson,container,board,coverage,start,scale,page,abi',
    },
    hosted: { type: 'string' },
    lit: { type: 'boolean' },
    against: { type: 'string' },
  },
});
const { jobs } = options;
const rounds = Number(options.rounds);
const cli = fileURLToPath(new URL('../dist/bin/kit-rt.js', import.meta.url));
const home = mkdtempSync(path.join(tmpdir(), 'kit-bench-'));

function projectOf(name, count, isHosted) {
  const folder = `${home}/${name}`;
  mkdirSync(folder);
  if (count > 0) generateCases(`${folder}/cases`, count, isHosted);
  const other = options.against && path.resolve(options.against, 'dist/bin/kit-rt.js');
  return {
    folder,
    ...runnerOf(cli, folder, `${folder}/.cache`),
    other: other && runnerOf(other, folder, `${folder}/.other-cache`),
  };
}

function runnerOf(command, folder, cache) {
  const kit = (args, nodeArgs = []) =>
    run(
      [process.execPath, ...nodeArgs, command, 'test', '-j', jobs, '--cache-dir', cache, ...args],
      folder,
    );
  const cold = (...args) => {
    rmSync(cache, { recursive: true, force: true });
    return kit(...args);
  };
  return { kit, cold };
}

/** Compares each time with that of the other build in the same round, which cancels slow spells. */
function compareBuilds(times) {
  for (const [name, theirs] of Object.entries(times)) {
    const [state, runner] = name.split(': ');
    if (!runner?.startsWith('the other build')) continue;
    const ours = times[name.replace('the other build', 'kit-rt')];
    const each = ours.map((seconds, round) => seconds / theirs[round]);
    ratio(`${state}, time over that of the other build`, median(each), {});
  }
}

function show(title, times) {
  console.log(`\n${title}`);
  for (const [name, seconds] of Object.entries(times)) {
    const all = [seconds].flat();
    const [middle, least, most] = [median(all), Math.min(...all), Math.max(...all)].map((one) =>
      one.toFixed(3),
    );
    const range = all.length > 1 ? `  (${least} to ${most})` : '';
    console.log(`  ${name.padEnd(52)}${middle.padStart(8)} s${range}`);
  }
  compareBuilds(times);
}

function ratio(name, value, { least, most }) {
  const isMet = value >= (least ?? 0) && value <= (most ?? Infinity);
  const target = least === undefined ? `at most ${most}` : `at least ${least}`;
  const verdict = (least ?? most) === undefined ? '' : `  ${isMet ? 'met' : 'MISSED'}: ${target}`;
  console.log(`  ${name.padEnd(52)}${value.toFixed(2).padStart(8)}${verdict}`);
}

function againstPeers(mode) {
  if (!existsSync('/usr/bin/qemu-aarch64') || (options.lit && !existsSync(LIT)))
    throw new Error('Install the peers: apt-get install llvm-19-tools ninja-build cmake qemu-user');
  const isHosted = mode === 'hosted';
  const given = isHosted && options.hosted;
  const { folder, kit, cold, other } = projectOf(mode, given ? 0 : Number(options.cases), isHosted);
  const args = given ? [path.resolve(given), '--hosted', '--cflags=-w'] : [];
  cold(args);
  const { results } = JSON.parse(readFileSync(`${folder}/results/results.json`, 'utf8'));
  const [usual, tuned] = [true, false].map((isUsual) =>
    setUpPeers({ results, project: folder, folder: `${folder}-peer-${isUsual}`, jobs, isUsual }),
  );
  const times = takeTurns(rounds, {
    'cold: kit-rt': () => cold(args),
    ...(other && { 'cold: the other build': () => other.cold(args) }),
    'cold: ninja, ctest': usual.cold,
    'cold: ninja, ctest with our linker and qemu': tuned.cold,
    ...(options.lit && { 'cold: lit': usual.lit, 'cold: lit with our linker and qemu': tuned.lit }),
  });
  const warm = takeTurns(2 * rounds + 1, {
    'warm: kit-rt': () => kit(args),
    ...(other && { 'warm: the other build': () => other.kit(args) }),
    'warm: ninja, ctest': usual.warm,
    'warm: ninja, ctest with our linker and qemu': tuned.warm,
    'unchanged: kit-rt --changed': () => kit([...args, '--changed']),
    ...(other && {
      'unchanged: the other build --changed': () => other.kit([...args, '--changed']),
    }),
    'floor: qemu alone': tuned.floor,
  });
  Object.assign(times, warm);
  show(`${results.length} ${mode} results on ${jobs} workers`, times);
  const faster = (ours, theirs) => median(times[theirs]) / median(times[ours]);
  const [usualPeer, tunedPeer] = ['ninja, ctest', 'ninja, ctest with our linker and qemu'];
  console.log('\nTimes faster');
  ratio('cold, than the usual peer', faster('cold: kit-rt', `cold: ${usualPeer}`), {
    least: isHosted ? 2.2 : 3.3,
  });
  ratio('cold, than the tuned peer', faster('cold: kit-rt', `cold: ${tunedPeer}`), {});
  if (options.lit) ratio('cold, than lit', faster('cold: kit-rt', 'cold: lit'), {});
  ratio('warm, than the usual peer', faster('warm: kit-rt', `warm: ${usualPeer}`), { least: 1.2 });
  ratio('warm, than the tuned peer', faster('warm: kit-rt', `warm: ${tunedPeer}`), { least: 1 });
  ratio('warm, than qemu alone', faster('warm: kit-rt', 'floor: qemu alone'), {});
  const unchanged = faster('unchanged: kit-rt --changed', `warm: ${usualPeer}`);
  ratio("--changed, than the usual peer's warm run", unchanged, { least: 10 });
}

function againstHand(system) {
  const { folder, kit, cold, other } = projectOf(system, 0);
  const hand = setUpProject({ system, folder, build: `${home}/${system}-by-hand`, jobs });
  const args = [`--${system}`, 'source', '--tuple', TUPLES.join()];
  const times = {
    ...takeTurns(rounds, {
      'cold: kit-rt': () => cold(args),
      ...(other && { 'cold: the other build': () => other.cold(args) }),
      'cold: by hand': hand.cold,
    }),
    ...takeTurns(2 * rounds + 1, {
      'unchanged: kit-rt': () => kit(args),
      ...(other && { 'unchanged: the other build': () => other.kit(args) }),
      'unchanged: by hand': hand.warm,
    }),
  };
  show(`A ${system} project on ${TUPLES.length} tuples and ${jobs} workers`, times);
  console.log('\nTimes faster');
  for (const [state, least] of [
    ['cold', 0.9],
    ['unchanged', 0.85],
  ]) {
    const faster = median(times[`${state}: by hand`]) / median(times[`${state}: kit-rt`]);
    ratio(`${state}, than by hand`, faster, system === 'cmake' ? { least } : {});
  }
}

function againstContainer() {
  const { folder, kit, cold } = projectOf('container', 0);
  setUpProject({ system: 'cmake', folder, jobs });
  const source = `${folder}/source`;
  const peer = setUpContainer({ cli, folder: `${home}/container-peer`, source, jobs });
  const args = ['--cmake', 'source', '--tuple', 'aa64'];
  const times = {
    ...takeTurns(rounds, { 'cold: kit-rt': () => cold(args), 'cold: emulated tools': peer.cold }),
    ...takeTurns(2 * rounds + 1, {
      'unchanged: kit-rt': () => kit(args),
      'unchanged: emulated tools': peer.warm,
    }),
  };
  show(`A cmake project on aa64 and ${jobs} workers`, times);
  console.log('\nTimes faster');
  for (const state of ['cold', 'unchanged'])
    ratio(state, median(times[`${state}: emulated tools`]) / median(times[`${state}: kit-rt`]), {});
}

function againstBareQemu() {
  const { folder, kit, cold } = projectOf('board', Number(options.cases));
  const args = ['--tuple', 'cortex-m4'];
  cold(args);
  const xargs = setUpXargs({ project: folder, kit: (more) => kit([...args, ...more]), jobs });
  const times = takeTurns(2 * rounds + 1, {
    'warm: kit-rt': () => kit(args),
    // A run that may retry uses no series, and is otherwise the same.
    'warm: kit-rt, with a qemu for each': () => kit([...args, '--retries', '1']),
    'xargs and qemu-system': xargs,
  });
  show(`${options.cases} results on cortex-m4 and ${jobs} workers`, times);
  const faster = (ours, theirs) => median(times[theirs]) / median(times[ours]);
  console.log('\nTimes faster');
  ratio('warm, than xargs', faster('warm: kit-rt', 'xargs and qemu-system'), { least: 1 });
  ratio(
    'warm, than with a qemu for each',
    faster('warm: kit-rt', 'warm: kit-rt, with a qemu for each'),
    {},
  );
}

function costOfCoverage() {
  for (const mode of ['freestanding', 'hosted']) {
    const [without, counted] = [[], ['--coverage']].map((flags) => {
      const name = `coverage-${mode}-${flags.length}`;
      const { kit, cold } = projectOf(name, Number(options.cases), mode === 'hosted');
      const args = ['--tuple', 'aa64,x64,rv64', ...flags];
      return { cold: () => cold(args), warm: () => kit(args) };
    });
    for (const state of ['cold', 'warm']) {
      const times = takeTurns(rounds, { without: without[state], with: counted[state] });
      show(`Coverage, ${mode}, ${state}`, times);
      ratio('with over without', median(times.with) / median(times.without), { most: 1.5 });
    }
  }
  const { cold } = projectOf('coverage-scale', 5000);
  const { megabytes } = usageOf(cold, ['--tuple', 'aa64,rv64', '--coverage']);
  ratio('peak memory in MB at 10,000 cold results', megabytes, { most: 400 });
}

function startUp() {
  const { kit, cold, other } = projectOf('start', 1);
  const args = ['cases/case_00000.c', '--tuple', 'rv64'];
  cold(args);
  other?.cold(args);
  const times = takeTurns(10 * rounds + 1, {
    'one warm case: kit-rt': () => kit(args),
    ...(other && { 'one warm case: the other build': () => other.kit(args) }),
    'node -e 0': () => run([process.execPath, '-e', '0']),
  });
  show('The whole command', times);
  ratio(
    'one warm case, in starts of Node',
    median(times['one warm case: kit-rt']) / median(times['node -e 0']),
    {
      most: 3,
    },
  );
}

/** Runs kit-rt once, and gives what its main process has used. */
function usageOf(start, args) {
  const usage = `${home}/usage`;
  const recordUsage = `data:text/javascript,import fs from 'node:fs';process.on('exit',()=>fs.writeFileSync(${JSON.stringify(usage)},JSON.stringify(process.resourceUsage())))`;
  const seconds = start(args, ['--import', recordUsage]);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(usage, 'utf8'));
  return { seconds, megabytes: maxRSS / 1024, cpu: (userCPUTime + systemCPUTime) / 1e6 };
}

function scale() {
  const [small, large] = [1000, 10_000].map((count) => {
    const { kit, cold } = projectOf(`scale-${count}`, count / 2);
    const args = ['--tuple', 'aa64,rv64'];
    return { cold: usageOf(cold, args), warm: usageOf(kit, args) };
  });
  for (const state of ['cold', 'warm']) {
    show(`Scale, ${state}, one run each`, {
      '1,000 results': small[state].seconds,
      '10,000 results': large[state].seconds,
    });
    ratio('10,000 against 1,000', large[state].seconds / small[state].seconds, { most: 11 });
    ratio('peak memory in MB', large[state].megabytes, { most: 300 });
    const { seconds, cpu } = large[state];
    ratio(
      "ms of the main process's CPU for a result",
      cpu / 10,
      state === 'warm' ? { most: 0.6 } : {},
    );
    ratio('workers that it could keep busy', (seconds * jobs) / cpu, {});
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

function signatures() {
  const count = 2000;
  const { folder } = projectOf('abi', 0);
  const abi = [process.execPath, cli, 'abi', '-j', jobs, '--no-cache', '--count', `${count}`];
  const cross = (peer, tuple, status) => () =>
    run([...abi, '--cc', 'clang-19', '--cc', peer, '--tuple', tuple], folder, status);
  const times = takeTurns(rounds, {
    'clang against itself on s390x': cross('clang-19', 's390x', 0),
    'clang against GCC on x64': cross('gcc', 'x64', 1),
  });
  show(`kit-rt abi, ${count} signatures`, times);
  for (const [name, seconds] of Object.entries(times))
    ratio(`signatures a second, ${name}`, count / median(seconds), { least: 50 });
}

try {
  console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, medians`);
  const parts = {
    freestanding: () => againstPeers('freestanding'),
    hosted: () => againstPeers('hosted'),
    cmake: () => againstHand('cmake'),
    meson: () => againstHand('meson'),
    container: againstContainer,
    board: againstBareQemu,
    coverage: costOfCoverage,
    start: startUp,
    scale,
    page: resultsPage,
    abi: signatures,
  };
  for (const name of options.only.split(',')) await parts[name]();
} finally {
  rmSync(home, { recursive: true, force: true });
}
