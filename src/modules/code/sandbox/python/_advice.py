"""What to tell the author of code that needs something which the sandbox lacks."""

import re
import sys
import zoneinfo
import zoneinfo._common

import _packages

NO_NETWORK = "The sandbox has no network. Use api_request, and pass its result_id in inputs."
NO_INSTALLING = (
    "Code cannot install a package. An admin can add pure-Python ones, with `signalbox python add NAME`,"
    " but none that needs native code, as numpy and pandas do."
)
# urllib3 looks for `js`, to reach the network through a browser.
NETWORK_CLIENTS = {"aiohttp", "httpx", "js", "netmiko", "paramiko", "requests", "urllib3"}


def what_is_here():
    names = ", ".join(module for package in _packages.listing() for module in package["modules"] if module[0] != "_")
    return f"The sandbox has the standard library{f', and {names}' if names else ' only'}. {NO_INSTALLING}"


def for_missing(module):
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names:
        return None if top != module else "That part of the standard library is not in the sandbox."
    if top in sys.modules:
        return None
    if top in ("pytz", "tzdata"):
        return "Use zoneinfo, which has every time zone here."
    return NO_NETWORK if top in NETWORK_CLIENTS else what_is_here()


def advise(error, traceback):
    if isinstance(error, ModuleNotFoundError):
        return for_missing(error.name or "")
    if "/asyncio/" in traceback and "socketpair" in traceback:
        return "The sandbox has no event loop. Use plain functions."
    if re.search(r"\b(gaierror|URLError|urlopen error)\b|socket\.py", traceback):
        return NO_NETWORK
    if "does not support processes" in traceback:
        advice = "The sandbox cannot start programs. Do the work in Python, or in a run whose language is shell."
        return f"{advice} {what_is_here()}" if re.search(r"\bpip3?\b", traceback) else advice
    if "can't start new thread" in traceback or "/multiprocessing/" in traceback:
        return "The sandbox has no threads or processes. Do one thing after another."
    return None


def no_such_zone(key):
    """Replaces the last resort for a key that has no file, whose error tells of Pyodide's loader."""
    import difflib

    city = key.rpartition("/")[2].replace(" ", "_").lower()
    zones = {zone.rpartition("/")[2].lower(): zone for zone in sorted(zoneinfo.available_timezones())}
    near = [zones[name] for name in difflib.get_close_matches(city, zones, 1, 0.85)]
    hint = f"Did you mean {near[0]}?" if near else "zoneinfo.available_timezones() lists the keys."
    raise zoneinfo.ZoneInfoNotFoundError(f"No time zone found with key {key}. {hint}")


zoneinfo._common.load_tzdata = no_such_zone
zoneinfo.reset_tzpath(["/usr/share/zoneinfo"])
