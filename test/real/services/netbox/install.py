"""Installs what NetBox needs to run, at the versions that it names."""
import re
import subprocess
import sys
from importlib.metadata import requires

# Its manual's tools are left out, and the database driver comes ready-built, which saves a compiler and a minute.
needed = [
    requirement.replace("psycopg[c,", "psycopg[binary,")
    for requirement in requires("netbox")
    if not re.search(r"extra ==|^(mkdocs|zensical)", requirement)
]
subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--no-warn-conflicts", *needed], check=True)
