"""The team's packages, as a run sees them.

A run is sent only those that it seems to import. If it reaches for another, it names that one and ends, and the
server starts it again with more. That is safe because a run changes nothing outside its isolate.
"""

import functools
import json
import os
import re
import sys

SITE = "/lib/python3.14/site-packages"
LISTING = "/lib/packages.json"
WANTED = "/lib/wanted.txt"


@functools.cache
def listing():
    with open(LISTING, encoding="utf-8") as file:
        return json.load(file)


def ask_for(is_wanted):
    names = [package["name"] for package in listing() if not package["isMounted"] and is_wanted(package)]
    if names:
        with open(WANTED, "w", encoding="utf-8") as file:
            file.write(" ".join(names))
        os._exit(0)


class AbsentPackageFinder:
    """Comes last, so it is asked only for what the others did not find."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        ask_for(lambda package: name in package["modules"])

    @staticmethod
    def find_distributions(context):
        name = context.name and re.sub(r"[-_.]+", "-", context.name).lower()
        ask_for(lambda package: name in (None, package["name"]))
        return ()


def start():
    # The snapshot remembers the folder as empty.
    sys.path_importer_cache.pop(SITE, None)
    sys.meta_path.append(AbsentPackageFinder)
