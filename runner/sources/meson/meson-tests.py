# Prints the tests of the Meson build in the working directory as JSON. Run it with
# `meson runpython`. `meson introspect --tests` will not do: it leaves out should_fail, the default
# test setup, and whether a variable is set or added to.
import json
import os
import pickle

from mesonbuild import build, coredata, mesonlib
from mesonbuild.mtest import TestHarness

data = build.load(os.getcwd())
with open('meson-private/meson_test_setup.dat', 'rb') as file:
    tests = pickle.load(file)


def setup_of(test):
    name = data.test_setup_default_name
    if not name:
        return None
    return data.test_setups.get(name if ':' in name else f'{test.project_name}:{name}')


def changes_of(env):
    return [[method.__name__.lstrip('_'), name, separator.join(values), separator]
            for method, name, values, separator in env.envvars
            ] + [['unset', name, '', ''] for name in getattr(env, 'unset_vars', [])]


def describe(test):
    setup = setup_of(test)
    return {
        'name': test.name,
        'suites': test.suite,
        'command': (setup and setup.exe_wrapper or []) + test.fname + test.cmd_args,
        'folder': test.workdir,
        'env': (changes_of(setup.env) if setup else []) + changes_of(test.env),
        'timeout': test.timeout,
        'timeoutFactor': setup.timeout_multiplier if setup else 1,
        'isParallel': test.is_parallel,
        'shouldFail': test.expected_fail if hasattr(test, 'expected_fail') else test.should_fail,
        'expectedExit': getattr(test, 'expected_exitcode', None),
        'protocol': str(test.protocol),
        'isExcluded': bool(setup) and TestHarness.test_in_suites(test, setup.exclude_suites),
    }


print(json.dumps({
    'haltsOnFindings': mesonlib.version_compare(coredata.version, '>=1.3.0'),
    'tests': [describe(test) for test in tests],
}))
