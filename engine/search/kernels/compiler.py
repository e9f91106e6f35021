"""From the kernels' source to object code that needs nothing but the C library.

Compiling sets numba up for the whole process, so only a process of its own does.
"""

# llvmlite is untyped.
# pyright: basic, reportAttributeAccessIssue=false

import os
from functools import cache

from llvmlite import binding as llvm

from .interface import Kernels

_C_LIBRARY = {"memset", "memcpy", "memmove"}


def object_code(machine: llvm.TargetMachine) -> bytes:
    module = _linked().clone()
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    needed = {function.name for function in module.functions if function.is_declaration}
    if missing := {name for name in needed - _C_LIBRARY if not name.startswith("llvm.")}:
        raise RuntimeError(f"The kernels need more than the C library: {sorted(missing)}.")
    return machine.emit_object(module)


@cache
def _linked() -> llvm.ModuleRef:
    """All the kernels, not yet optimised, and private but for the entries."""
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

    from . import entries
    from .native import entry_modules

    # numba would optimise and assemble each function, and again inside each of its callers. None
    # of that code is ever run, and making it would take most of the time. These methods are
    # private, so pyproject.toml allows only tested versions. If compiling fails, the Loader says
    # so and values are estimates.
    for step in ("_optimize_functions", "_optimize_final_module", "_finalize_specific"):
        setattr(JITCodeLibrary, step, lambda *_: None)
    JITCPUCodegen.set_env = lambda *_: None
    whole = llvm.parse_assembly("")
    for name in Kernels._fields:
        for text in entry_modules(getattr(entries, name)):
            whole.link_in(llvm.parse_assembly(text))
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in Kernels._fields:
            value.linkage = "internal"
    return whole
