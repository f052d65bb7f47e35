"""Runs the guest's program. It is imported before the snapshot is taken, and so is all that it imports."""

import gc
import importlib
import io
import linecache
import os
import random
import sys
import time
import traceback
import types

import _advice
import _packages

# Compiling these on each run would take longer than most programs do.
PRELOADED = """
    base64 collections copy csv dataclasses datetime decimal encodings.utf_8_sig fractions functools glob
    hashlib heapq ipaddress itertools json math pathlib pprint re sqlite3 statistics string textwrap typing
    urllib.parse _strptime
"""
for name in PRELOADED.split():
    importlib.import_module(name)

# A Worker's clock stands still while code runs, so a sleep would spin until the fuel was gone.
time.sleep = lambda seconds: None

# Loading it would end the run. An ImportError lets a package that can do without it go on.
sys.modules["_ctypes"] = None


def describe(error):
    if isinstance(error, SystemExit):
        if error.code in (None, 0):
            return None
        return f"Exited with status {error.code}." if isinstance(error.code, int) else str(error.code)
    # The first frame is this file's.
    text = "".join(traceback.format_exception(type(error), error, error.__traceback__.tb_next))
    return (text + (_advice.advise(error, text) or "")).strip()


def flush_files():
    """Python would do this on its way out, for `open(name, "w").write(text)` and files never closed."""
    for file in [sys.__stdout__, sys.__stderr__, *gc.get_objects()]:
        if issubclass(type(file), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            try:
                file.flush()
            except (OSError, ValueError):
                pass


def run(source_path, failure_path):
    # The snapshot holds one seed, which every run would otherwise share.
    random.seed()
    with open(source_path, encoding="utf-8") as file:
        source = file.read()
    linecache.cache["main.py"] = (len(source), None, source.splitlines(True), "main.py")
    sys.argv[:] = ["main.py"]
    sys.path.insert(0, os.getcwd())
    _packages.start()
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = "main.py"
    # Opened now, as the program may use up the descriptors or the memory.
    report = open(failure_path, "w", encoding="utf-8", errors="replace")
    spare = bytearray(512 * 1024)
    try:
        exec(compile(source.removeprefix("\ufeff"), "main.py", "exec"), main.__dict__)
    except BaseException as error:
        del spare
        if isinstance(error, MemoryError):
            main.__dict__.clear()
        report.write(describe(error) or "")
    report.close()
    flush_files()


# What is loaded so far stays for good, so neither the collector nor `flush_files` need look at it.
gc.freeze()
