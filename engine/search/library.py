"""Files of compiled kernels: which one suits this processor, and checking and loading it.

A *shared library* is built ahead of time for Linux, and loads with nothing but ctypes. *Object
code* is compiled on the user's machine, which may have no linker, so llvmlite loads it. Either
file ends with a checksum of its code and its name, which holds a hash of the kernels' source.
"""

import ctypes
import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from ..files import write_atomically
from .kernels.interface import Entry, Kernels

PROCESSORS = ("x86-64-v3", "x86-64", "aarch64")  # v3 has AVX2
_CHECKSUM_BYTES = 32


def processor() -> str:
    """The best of `PROCESSORS` that this one can run, or none."""
    core = "core" if np.__version__.startswith("1.") else "_core"
    has: dict[str, bool] = import_module(f"numpy.{core}._multiarray_umath").__cpu_features__
    if sys.maxsize < 1 << 32:
        return ""
    if has.get("SSE2"):
        return "x86-64-v3" if has["AVX2"] and has["FMA3"] else "x86-64"
    return "aarch64" if has.get("ASIMD") else ""


def file_name(system: str, processor: str, suffix: str) -> str:
    return f"{_source_hash()}-{system}-{processor}{suffix}"


@cache
def _source_hash() -> str:
    sources = sorted((Path(__file__).parent / "kernels").glob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


def write(path: Path, code: bytes) -> None:
    write_atomically(path, code, _checksum(path, code))


def read(path: Path) -> bytes:
    """The code, or nothing if the file is missing or damaged."""
    with suppress(OSError):
        data = path.read_bytes()
        if data[-_CHECKSUM_BYTES:] == _checksum(path, code := data[:-_CHECKSUM_BYTES]):
            return code
    return b""


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


def load_shared(path: Path) -> Kernels:
    try:
        library = ctypes.CDLL(str(path))
    except OSError:  # the folder may forbid running code; a file in memory is in no folder
        if sys.platform != "linux":
            raise
        memory = os.memfd_create(path.name)  # left open, as libraries are told apart by path
        os.write(memory, read(path))
        library = ctypes.CDLL(f"/proc/self/fd/{memory}")
    addresses = (ctypes.cast(library[name], ctypes.c_void_p).value for name in Kernels._fields)
    return Kernels(*(Entry.at(address or 0, library) for address in addresses))


def load_object(path: Path) -> Kernels:
    llvm = _llvm()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _this_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(read(path)))
    engine.finalize_object()
    addresses = [engine.get_function_address(name) for name in Kernels._fields]
    if not all(addresses):
        raise OSError(f"{path} lacks a function")
    return Kernels(*(Entry.at(address, engine) for address in addresses))


def compile_object(path: Path) -> None:
    """Of several processes that try, the others wait for the first."""
    from filelock import FileLock

    from .kernels.compiler import object_code

    with FileLock(path.with_suffix(".lock")):
        if not read(path):
            write(path, object_code(_this_machine()))


def _this_machine() -> Any:
    """With the settings by which numba loads its own code on each system."""
    llvm, name = _llvm(), processor()
    cpu, reloc = ("", "default") if name == "aarch64" else (name, "static")
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu, opt=3, reloc=reloc, codemodel="jitdefault", jit=True)


def _llvm() -> Any:
    llvm = import_module("llvmlite.binding")
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm
