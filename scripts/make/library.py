"""Compile the exact search into shared libraries for Linux, one for each kind of processor.

The coach uses those that it finds in engine/search/lib/. Building needs REQUIREMENTS.
"""

import argparse
import subprocess
import sys
import tempfile
import types
from importlib import import_module
from pathlib import Path

REQUIREMENTS = ("numba==0.68.1", "llvmlite==0.50.0", "ziglang==0.17.1")
ROOT = Path(__file__).resolve().parents[2]


def shared_library(processor: str) -> bytes:
    from wordle_coach.engine.search.kernels.compiler import object_code

    llvm = import_module("llvmlite.binding")
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    family, cpu = ("aarch64", "") if processor == "aarch64" else ("x86_64", processor)
    target = llvm.Target.from_triple(f"{family}-unknown-linux-gnu")
    machine = target.create_target_machine(cpu, opt=3, reloc="pic", codemodel="small")
    with tempfile.TemporaryDirectory() as folder:
        code, linked = Path(folder, "search.o"), Path(folder, "search.so")
        code.write_bytes(object_code(machine))
        linker = [sys.executable, "-m", "ziglang", "ld.lld", "-shared", "--strip-all"]
        subprocess.run([*linker, "-z", "noexecstack", "-o", linked, code], check=True)
        return linked.read_bytes()


def main() -> None:
    package = sys.modules["wordle_coach"] = types.ModuleType("wordle_coach")
    package.__path__ = [str(ROOT)]  # this source, whether or not another is installed
    from wordle_coach.engine.search import library

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=library.PROCESSORS, help="build just this one")
    args = parser.parse_args()
    for processor in [args.only] if args.only else library.PROCESSORS:
        path = args.folder / library.file_name("linux", processor, ".so")
        if not library.read(path):
            library.write(path, shared_library(processor))
        print(path)


if __name__ == "__main__":
    main()
