import test from 'ava';
import fc from 'fast-check';
import { sectionsOf, layOut } from '../../../runner/report/content/sections.ts';
import { drawStack } from '../../../runner/report/content/stacks.ts';
import { frameOf, resultOf, threadOf } from '../fixtures.js';

const draw = (thread, folds = true) => drawStack(thread, (file) => file, folds).split('\n');
const repeat = (frames, times) => Array.from({ length: times }, () => frames).flat();

test('a frame shows its function, offset, file and line, as far as they are known', (t) => {
  const frames = [
    frameOf(null, 0, { file: null, line: null, address: '0x0' }),
    frameOf('get', 3, { inlined: true }),
    frameOf('leaf', 9),
    frameOf('_start', 0, { file: null, line: null, offset: 4 }),
  ];
  t.deepEqual(draw(threadOf(frames)), [
    '#0 ?? at 0x0',
    '#1 get (inlined)  cases/a.c:3',
    '#2 leaf+0x1c      cases/a.c:9',
    '#3 _start+0x4',
  ]);
});

test('a frame with no source shows its library instead', (t) => {
  const library = 'libc.so.6';
  const frames = [
    frameOf(null, 0, { file: null, line: null, address: '0x10', library }),
    frameOf('abort', 0, { file: null, line: null, library }),
    frameOf('quit', 9, { library: 'libown.so' }),
  ];
  t.deepEqual(draw(threadOf(frames)), [
    '#0 ?? at 0x10  in libc.so.6',
    '#1 abort+0x1c  in libc.so.6',
    '#2 quit+0x1c   cases/a.c:9',
  ]);
});

test('omitted frames and the reason for an early stop end the stack', (t) => {
  const thread = threadOf([frameOf('f', 1)], { omitted: 900, stop: 'unreadable memory' });
  t.deepEqual(draw(thread).slice(1), [
    '... 900 frames omitted',
    '... the walk stopped: unreadable memory',
  ]);
});

test('a repeating run folds, and later frames keep their numbers', (t) => {
  const cycle = [frameOf('a', 1), frameOf('b', 2), frameOf('c', 3)];
  const thread = threadOf([
    frameOf('top', 4),
    ...repeat(cycle, 5),
    ...repeat([frameOf('r', 5)], 6),
    frameOf('main', 6),
  ]);
  t.deepEqual(
    draw(thread).map((line) => line.replace(/\+.*/, '')),
    [
      '#0  top',
      '#1  a',
      '#2  b',
      '#3  c',
      '... #1 to #3 repeat 4 more times',
      '#16 r',
      '... #16 repeats 5 more times',
      '#22 main',
    ],
  );
  t.is(draw(thread, false).length, 23);
});

test('unfolding a folded stack gives back every frame', (t) => {
  const run = fc.tuple(
    fc.array(fc.nat(3), { minLength: 1, maxLength: 4 }),
    fc.integer({ min: 1, max: 6 }),
  );
  fc.assert(
    fc.property(fc.array(run, { minLength: 1 }), (runs) => {
      const ids = runs.flatMap(([cycle, times]) => repeat(cycle, times));
      const unfolded = [];
      for (const line of draw(threadOf(ids.map((id) => frameOf(`f${id}`, id))))) {
        const [, first, times] = /^\.\.\. #(\d+).* (\d+) more/.exec(line) ?? [];
        if (times) unfolded.push(...repeat(unfolded.slice(Number(first)), Number(times)));
        else unfolded.push(Number(/f(\d)/.exec(line)[1]));
      }
      t.deepEqual(unfolded, ids);
    }),
    { seed: 3 },
  );
});

test('every thread is drawn, the crashed and the torn one marked, with the note', (t) => {
  const waiting = [frameOf('wait', 2)];
  const result = resultOf({
    status: 'crash',
    stackNote: 'from a second run',
    threads: [
      threadOf([frameOf('boom', 1)], { id: 3 }),
      threadOf(waiting),
      threadOf(waiting, { id: 2 }),
      threadOf([], { id: 4, torn: true }),
    ],
  });
  t.deepEqual(layOut(sectionsOf(result, { limit: { chars: 999 }, folds: true })).split('\n'), [
    'thread 3 (crashed):',
    '  #0 boom+0x1c  cases/a.c:1',
    'thread 1:',
    '  #0 wait+0x1c  cases/a.c:2',
    'thread 2: the same stack as thread 1',
    'thread 4 (still running, so its stack may be torn):',
    '  no frames',
    'stacks: from a second run',
  ]);
});
