# Runs `meson` with these arguments, and tells the project that it is built on the tuple itself. Its
# programs start as on real hardware, so it has no reason to leave out a test. Meson itself still
# knows that it cross-compiles. Run this with `meson runpython`.
import os
import sys

from mesonbuild import mesonmain
from mesonbuild.interpreter.interpreterobjects import MachineHolder
from mesonbuild.interpreter.mesonmain import MesonMain

call_method = MesonMain.method_call
call_machine_method = MachineHolder.method_call


def answer_as_if_native(self, name, args, kwargs):
    answer = call_method(self, name, args, kwargs)
    if name != 'is_cross_build':
        return answer
    place = self.interpreter.current_node
    print(f'is_cross_build() is false at {place.filename}:{place.lineno}')
    return False


def describe_tuple(self, name, args, kwargs):
    self.held_object = self.env.machines.host
    return call_machine_method(self, name, args, kwargs)


MachineHolder.method_call = describe_tuple
MesonMain.method_call = answer_as_if_native
sys.exit(mesonmain.run(sys.argv[1:], os.path.realpath(sys.argv[0])))
