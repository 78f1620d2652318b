// A Make project is built in a copy, which must neither use the user's own build nor change it.
import test from 'ava';
import { execa } from 'execa';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { byId } from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';

const ARM = ['--tuple', 'arm'];
const PASSES = 'int main(void) {}\n';
const git = (p, ...args) => execa('git', args, { cwd: p.root });
const make = (p, ...args) => execa('make', args, { cwd: p.root });

const LIBRARY = {
  Makefile: `CC = gcc
AR = ar rc
CFLAGS = -march=native
all: libwidth.a
width.h: ; echo "#define WIDTH $$(getconf LONG_BIT)" > $@
width.o: width.h
libwidth.a: width.o ; $(AR) $@ $?
main: main.c ; $(CC) main.c libwidth.a -o $@
check: main ; ./main
clean: ; rm -f main *.o *.a width.h\n`,
  'width.c': '#include "width.h"\nint width(void) { return WIDTH; }\n',
  'main.c':
    '#include <stdio.h>\nint width(void);\nint main(void) { printf("%d %zu\\n", width(), sizeof(long)); }\n',
};

for (const isInGit of [false, true])
  test(`a native build is neither used nor touched, ${isInGit ? 'in' : 'outside'} a repository`, async (t) => {
    const p = project(t, LIBRARY);
    if (isInGit) await git(p, 'init').then(() => git(p, 'add', '.'));
    await execa('make', ['all', 'check'], { cwd: p.root });
    const native = p.read('width.h');
    const run = await p.test(['--make', '.', '--tuple', 'arm,s390x']);
    t.like(run.results, [{ case: 'check', status: 'pass' }, { status: 'pass' }], run.all);
    t.regex(run.results[0].stdout, /^32 4$/m);
    t.regex(run.results[1].stdout, /^64 8$/m);
    t.is(p.read('width.h'), native);
    t.is((await execa('make', ['-q', 'main'], { cwd: p.root })).exitCode, 0);
  });

test('what git ignores, and hidden files that it does not track, are not copied', async (t) => {
  const p = project(t, {
    '.gitignore': 'ignored\n',
    'a.c': 'int main(void) {}\n',
    Makefile: 'a: a.c\ncheck: ; ./a && ls -A && touch made\n',
  });
  await git(p, 'init').then(() => git(p, 'add', '.'));
  for (const name of ['ignored', '.env', 'new']) p.write(name, '');
  const { result } = await p.test(ARM);
  t.deepEqual(result.stdout.trim().split('\n').slice(1), [
    '.git',
    '.gitignore',
    'Makefile',
    'a',
    'a.c',
    'new',
  ]);
  t.false(existsSync(p.path('made')));
});

test('what a native build has left is made again, even with no rule to clean it', async (t) => {
  const p = project(t, {
    Makefile: `all: ; $(MAKE) -C sub
%.stamp: %.sh ; sh $< && touch $@
%.log: %.sh ; sh $< > $@
expected: ; sub/width > $@
check: one.stamp two.log ; sub/width
golden: expected ; sub/width | cmp - expected\n`,
    'sub/Makefile':
      'width: width.c conf.h ; cc width.c -o $@\nconf.h: ; echo "#define WIDTH $$(getconf LONG_BIT)" > $@\n',
    'sub/width.c':
      '#include <stdio.h>\n#include "conf.h"\nint main(void) { printf("%d\\n", WIDTH); }\n',
    'one.sh': 'echo one >&2',
    'two.sh': 'echo two >&2; echo done',
  });
  await make(p, 'all', 'check', 'golden');
  const run = await p.test([...ARM, '--make-target', 'check', '--make-target', 'golden']);
  t.deepEqual(byId(run.results), { check: 'pass', golden: 'fail' }, run.all);
  t.regex(run.results[0].stdout, /^32$/m);
  t.is(run.results[0].stderr, 'one\ntwo\n');
});

for (const way of ['a full path', 'a link', 'a link out of the project'])
  test(`a build that reaches the user's files by ${way} changes none, and runs none`, async (t) => {
    const p = project(t, { 'a.c': PASSES, 'own/notes': 'mine' });
    const outside = project(t, { notes: 'mine' });
    const folder = way === 'a link out of the project' ? outside.root : p.path('own');
    if (way !== 'a full path')
      symlinkSync(folder, way === 'a link' ? `${outside.root}/out` : p.path('out'));
    const out = { 'a full path': folder, 'a link': `${outside.root}/out` }[way] ?? 'out';
    const rules = `${out}/a: a.c ; cc a.c -o $@\ncheck: ${out}/a ; ${out}/a\nclean: ; rm -rf ${out}/*\n`;
    p.write('Makefile', rules);
    for (const more of [[], ['--plain']]) {
      const { result } = await p.test([...ARM, ...more]);
      t.is(result.status, 'build-error');
      t.regex(result.hint, /may not change your own files/);
      t.deepEqual(readdirSync(folder), ['notes']);
    }
    await make(p);
    t.like((await p.test(['--tuple', 'x64'])).result, { case: 'check', status: 'error' });
    t.deepEqual(readdirSync(folder), ['a', 'notes']);
  });

test("kit-rt's own make clean removes nothing outside the copy", async (t) => {
  const outside = project(t, { notes: 'mine' });
  const p = project(t, {
    'a.c': PASSES,
    Makefile: `a: a.c\ncheck: ; ./a && test ! -e left\nclean: ; rm -rf ${outside.root}/notes left\n`,
    left: 'by an earlier build',
  });
  t.is((await p.test(ARM)).result.status, 'pass');
  t.is(outside.read('notes'), 'mine');
});

test('a Makefile can ask git for its tests, and cannot change the repository', async (t) => {
  const p = project(t, {
    'a.c': PASSES,
    'b.c': 'int main(void) { return 1; }\n',
    Makefile: `all: a b
check: ; ./a && for one in $$(git ls-files '*.c'); do ./$\${one%.c} || exit; done
forget: ; ./a && git rm --cached b.c
clean: ; git clean -fdx\n`,
  });
  await git(p, 'init').then(() => git(p, 'add', 'a.c', 'Makefile'));
  const statuses = async (...names) =>
    byId((await p.test([...ARM, ...names.flatMap((name) => ['--make-target', name])])).results);
  t.deepEqual(await statuses('check'), { check: 'pass' });
  await git(p, 'add', 'b.c');
  t.deepEqual(await statuses('check', 'forget'), { check: 'fail', forget: 'fail' });
  t.regex((await git(p, 'ls-files')).stdout, /^b\.c$/m);
});
