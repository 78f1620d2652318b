import test from 'ava';
import { execa } from 'execa';
import { readdirSync } from 'node:fs';
import { cmakeProject, mesonProject } from '../helpers/build-systems.js';
import { cli, project } from '../helpers/project.js';

const env = { API_TOKEN: 'tok-5f3a91c2', DATABASE: 'db://me:hunter two@host', SHORT: 'q7z' };

function assertNoValues(t, p, printed) {
  const files = readdirSync(p.path('results'), { recursive: true }).filter(
    (name) => name !== 'logs',
  );
  for (const text of [printed, ...files.map((name) => p.read(`results/${name}`))])
    t.notRegex(text, /5f3a91c2|hunter|q7z/);
}

test('commands show a variable in place of its inherited value, and still run', async (t) => {
  const p = project(
    t,
    cmakeProject(`add_test(NAME uses COMMAND actor shell "test '$ENV{DATABASE}' = \\"$URL\\" -a $GIVEN = $API_TOKEN" exit 3)
      set_tests_properties(uses PROPERTIES ENVIRONMENT "API_TOKEN=$ENV{API_TOKEN};URL=$ENV{DATABASE};SHORT=$ENV{SHORT};GIVEN=\${GIVEN}")`),
  );
  const run = await p.test(
    ['--cmake', '.', '--tuple', 'arm', '-v', '--define', `GIVEN=${env.API_TOKEN}`],
    { env },
  );
  t.is(run.result.message, 'exit 3');
  assertNoValues(t, p, run.all);
  const command = run.result.commands.at(-1);
  t.regex(command, /API_TOKEN="\$API_TOKEN"/);
  const byHand = command.replace(/(?:npx )?kit-rt exec/, `node ${cli} exec`);
  t.is((await execa('sh', ['-c', byHand], { env, reject: false })).exitCode, 3);

  const without = await p.kit(['test', '--failed']);
  t.is(without.exitCode, 2);
  t.regex(without.stderr, /API_TOKEN/);
  t.is((await p.test(['--failed'], { env })).result.message, 'exit 3');

  p.write(
    'CMakeLists.txt',
    `${p.read('CMakeLists.txt')}\nadd_custom_target(upload ALL COMMAND false $ENV{API_TOKEN})`,
  );
  const broken = await p.test(['--cmake', '.', '--tuple', 'arm'], { env });
  t.regex(p.read('results/logs/arm-O0.log'), /false \$\{API_TOKEN\}/);
  assertNoValues(t, p, broken.all);

  p.write('results/logs/arm-O0.log', 'my own');
  const refused = await p.kit(['test', '--cmake', '.', '--tuple', 'arm']);
  t.is(refused.exitCode, 2);
  t.regex(refused.stderr, /arm-O0\.log, which kit-rt did not write/);
  t.is(p.read('results/logs/arm-O0.log'), 'my own');
});

test("kit-rt's messages about a test's properties hold no inherited value", async (t) => {
  const p = project(
    t,
    cmakeProject(`foreach(name PASS_REGULAR_EXPRESSION REQUIRED_FILES WORKING_DIRECTORY)
        add_test(NAME has_\${name} COMMAND actor exit 0)
        set_tests_properties(has_\${name} PROPERTIES \${name} /none/$ENV{API_TOKEN})
      endforeach()`),
  );
  const flags = ['--cmake', '.', '--tuple', 'arm', '--known', 'known.txt', '--update-known'];
  const { results, all } = await p.test(flags, { env });
  t.is(results.filter(({ message }) => message.includes('${API_TOKEN}')).length, 3, all);
  assertNoValues(t, p, all + p.read('known.txt'));
});

test('what Meson adds to a variable is shown around its name', async (t) => {
  const p = project(
    t,
    mesonProject(`more = environment()
      more.append('API_TOKEN', 'after')
      more.prepend('SHORT', 'before')
      test('adds', actor, args: ['exit', '1'], env: more)`),
  );
  const run = await p.test(['--meson', '.', '--tuple', 'arm'], { env });
  t.regex(run.result.commands.at(-1), /API_TOKEN="\$API_TOKEN":after SHORT=before:"\$SHORT"/);
  assertNoValues(t, p, run.all);
});

test("a case's reports hold no value that a compiler, a system call or the rerun line repeats", async (t) => {
  const p = project(t, {
    'cases/broken.c': 'int test_main(void) { return WORD; }',
    'cases/warns.c': 'int test_main(void) { return (long)TEXT == 0; }\n#define TEXT 1',
    'cases/opens.c':
      '// kit: hosted\n#include <stdio.h>\nint main(int n, char **words) { return !fopen(words[1], "r"); }',
  });
  const secrets = { API_TOKEN: 'tok_5f3a91c2', LOGIN: String.raw`{"pass": "hunter\2"}` };
  const flags = `-DWORD=${secrets.API_TOKEN} -DTEXT='"${secrets.API_TOKEN}"'`;
  const words = ['--cflags', flags, '--args', `${secrets.API_TOKEN} '${secrets.LOGIN}'`];
  const { results, all } = await p.test([...words, '--tuple', 'arm', '--strace'], { env: secrets });
  assertNoValues(t, p, all);
  t.regex(results[0].message, /undeclared identifier '\$\{API_TOKEN\}'/);
  const shown = await execa('sh', ['-c', `printf '%s\\n' ${results[0].rerun}`], { env: secrets });
  t.true(shown.stdout.includes(`--args=${secrets.API_TOKEN} ${JSON.stringify(secrets.LOGIN)}`));
});
