"""What is done with a package when it is added. Each function is a run of its own, and leaves a file behind."""

import importlib
import importlib.util
import json
import marshal
import os
import re
import sys
import warnings

from _packages import SITE

# Well within a run's fuel. The rest of a larger package is compiled when it is imported.
COMPILED_SOURCE_BYTES = 2_000_000

# PEP 552: the bytecode is used without a look at its source.
UNCHECKED_HASH = (1).to_bytes(4, "little")


def sources(roots):
    """The roots' files, those nearest the top first."""
    paths = []
    for root in roots:
        base = os.path.join(SITE, *root.split("."))
        paths += [base + ".py"] if os.path.isfile(base + ".py") else []
        for folder, _, names in os.walk(base):
            paths += [os.path.join(folder, name) for name in names if name.endswith(".py")]
    return sorted(paths, key=lambda path: (path.count("/"), path))


def read(path):
    with open(path, "rb") as file:
        return file.read()


def precompile(modules, roots, output):
    """Also prints a module that the interpreter has already, and so could never be imported."""
    import zipfile

    sys.path.remove(SITE)
    for name in modules:
        if name in sys.stdlib_module_names or name in sys.modules or importlib.util.find_spec(name):
            print(name)
            return

    warnings.simplefilter("ignore")
    room = COMPILED_SOURCE_BYTES
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in sources(roots):
            if os.path.getsize(path) > room:
                continue
            source = read(path)
            room -= len(source)
            try:
                code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
            except (SyntaxError, ValueError, RecursionError):
                continue
            header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
            archive.writestr(os.path.relpath(importlib.util.cache_from_source(path), SITE), header + code)


def try_out(roots, extensions, output):
    """Imports a package without its extension modules.

    One of those is optional only if the package was seen to ask for it and to go on, or has its source beside it.
    """
    unproven = {name for name in extensions if not os.path.isfile(os.path.join(SITE, *name.split(".")) + ".py")}

    class Witness:
        @staticmethod
        def find_spec(name, path=None, target=None):
            unproven.discard(name)

    sys.meta_path.append(Witness)
    error = None
    try:
        for root in [root for root in roots if not root.startswith("_")] or roots:
            importlib.import_module(root)
        for path in sources(roots) if unproven else []:
            names = "|".join(name.rpartition(".")[2] for name in unproven)
            module = os.path.relpath(path, SITE).removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if names and re.search(rf"^[ \t]*(from|import) .*\b({names})\b".encode(), read(path), re.MULTILINE):
                importlib.import_module(module)
    except BaseException as raised:
        error = f"{type(raised).__name__}: {raised}"
    with open(output, "w", encoding="utf-8") as file:
        json.dump({"error": error, "unproven": sorted(unproven)}, file)
