"""Prints, as JSON, where the templates are, and each sample output with the rows that ntc-templates finds in it.

The samples are those of simnos, and the files PLATFORM_COMMAND.raw in any folders that are named.
"""

import json
import re
import sys
from importlib.resources import files
from pathlib import Path

import yaml
from ntc_templates.parse import ParsingException, parse_output
from textfsm import TextFSMError


def outputs():
    for path in sorted((files("simnos") / "plugins/nos/platforms_yaml").glob("*.yaml")):
        device = yaml.load(path.read_text(), Loader=yaml.CSafeLoader)
        for command, entry in device["commands"].items():
            for text in [entry.get("output"), *entry.get("output_variants", [])]:
                if isinstance(text, str) and text.strip():
                    yield device["name"], command, text
    for folder in sys.argv[1:]:
        for path in sorted(Path(folder).glob("*.raw")):
            platform, command = re.fullmatch(r"(.+?)_((?:show|display)_.+)", path.stem).groups()
            yield platform, command.replace("_", " "), path.read_text()


def sample(platform, command, text):
    try:
        rows = parse_output(platform=platform, command=command, data=text)
    except (ParsingException, TextFSMError):
        rows = None
    return {"platform": platform, "command": command, "text": text, "rows": rows}


json.dump({"folder": str(files("ntc_templates")), "samples": [sample(*each) for each in outputs()]}, sys.stdout)
