"""Reads [template, text] pairs as JSON, and prints what Python's textfsm makes of each."""

import io
import json
import sys
import warnings

import textfsm

warnings.simplefilter("ignore")


def outcome(template, text):
    try:
        machine = textfsm.TextFSM(io.StringIO(template))
    except Exception:
        return "refused"
    try:
        rows = machine.ParseText(text)
    except textfsm.TextFSMError:
        return "failed"
    except (TypeError, SystemError):
        # It crashes on a nested List that matched nothing, and on some possessive repeats.
        return None
    return [dict(zip(map(str.lower, machine.header), row)) for row in rows]


json.dump([outcome(*pair) for pair in json.load(sys.stdin)], sys.stdout)
