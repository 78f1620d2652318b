import test from 'ava';
import { project } from '../helpers/project.js';

/** The case returns 42 if clang compiled it, and otherwise what the peer file gives. */
const PAIR = {
  'cases/pair.c': `int peer(void);
int test_main(void) { return __clang__ ? peer() : 1; }`,
  'cases/pair.peer.c': `#include "value.h"
#if defined __TINYC__
int peer(void) { return 4; }
#elif defined __clang__
int peer(void) { return 3; }
#else
int peer(void) { return VALUE; }
#endif`,
  'cases/value.h': '#ifndef VALUE\n#define VALUE 42\n#endif',
};
const X64 = ['--tuple', 'x64'];

test.serial(
  'the peer compiles its file, and the cache, --changed and --failed know it',
  async (t) => {
    const p = project(t, PAIR);
    const messages = async (...args) =>
      (await p.test([...X64, ...args])).results.map(
        (one) => `${one.case} ${one.message || one.status}`,
      );
    t.deepEqual(await messages('--peer-cc', 'gcc'), ['cases/pair pass']);
    t.regex(p.report().suites[0].tools.peerCompiler, /gcc/);
    t.deepEqual(await messages('--peer-cc', 'gcc', '--changed'), []);
    t.deepEqual(await messages('--peer-cc', 'tcc', '--changed'), ['cases/pair check 4']);
    t.regex(p.report().results[0].rerun, /test cases\/pair.c .*--peer-cc tcc/);
    await p.kit(['test', '--failed']);
    t.like(p.report().results, [{ message: 'check 4' }]);
    t.deepEqual(await messages('--peer-cc', 'gcc', '--cflags=-DVALUE=5'), ['cases/pair check 5']);
    t.deepEqual(await messages('--peer-cc', 'gcc', '--cflags=-DVALUE=5', '--peer-cflags='), [
      'cases/pair pass',
    ]);
    p.write('cases/value.h', '#define VALUE 6');
    t.deepEqual(await messages('--peer-cc', 'gcc', 'cases/pair.peer.c'), ['cases/pair check 6']);
  },
);

test.serial(
  'a pair is refused without --peer-cc, unless the case links the file itself',
  async (t) => {
    const p = project(t, {
      'cases/pair.c': PAIR['cases/pair.c'],
      'cases/pair.PEER.C': 'int peer(void) { return 42; }',
    });
    const refused = await p.kit(['test', '--tuple', 'x64']);
    t.regex(refused.stderr, /pair.PEER.C is for a second compiler. Name one with --peer-cc/);
    t.is(refused.exitCode, 2);
    p.write('cases/pair.c', `// kit: sources pair.PEER.C\n${PAIR['cases/pair.c']}`);
    const linked = await p.test(X64);
    t.is(linked.exitCode, 0);
  },
);
