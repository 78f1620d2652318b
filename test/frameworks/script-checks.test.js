import test from 'ava';
import { mayCheckStatus } from '../../runner/frameworks/script-checks.ts';

const checks = (script) => mayCheckStatus({ program: '/bin/sh', args: ['-c', script] });

test('a script that looks at the status of its program may accept a failure', (t) => {
  for (const script of [
    '! $1',
    'cd out && ! A=1 ./t',
    'if "$1" --bad; then exit 1; fi',
    'if true; then ! timeout 5 ./t; fi',
    '"$1"\n# It must fail.\n[ "$?" -eq 1 ]',
    './t \\\n --bad >log || rc=$?',
    'out=$(./t); rc=$?',
    'echo in | ./t && exit 1; true',
    'set -o pipefail; if ./t | tee log; then exit 1; fi',
    './t | tee log; test ${PIPESTATUS[0]} = 1',
  ])
    t.true(checks(script), script);
});

test('a script that looks only at the status of something else has lost it', (t) => {
  for (const script of [
    'if $1 | tee log; then echo ok; else exit 1; fi',
    'mkdir -p out\nif [ $? -ne 0 ]; then exit 2; fi\n$1\necho finished',
    '$1\nrm -f scratch\nrc=$?\nexit $rc',
    '$1 | awk 1\nif [ $? -ne 0 ]; then exit 1; fi',
    'if ! mkdir out; then exit 1; fi; $1; true',
    '[ -f stop ] && exit 1; $1; true',
    'if [[ -n $A && $B == 1 ]]; then $1; fi; true',
    'if (VERBOSE)\nendif()\nexecute_process(COMMAND t)',
    'cd out || rc=$?; $1; true',
    'if command -v valgrind; then $1; fi; true',
    '$1; echo "status $?" # if it failed',
  ])
    t.false(checks(script), script);
});
