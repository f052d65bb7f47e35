"""Serves one simnos device for each PLATFORM=PORT on loopback, with the keys in the working folder."""

import logging
import sys
import threading

from simnos import SimNOS

# It logs each command that a device does not know.
logging.basicConfig(level=logging.WARNING)

server = {
    "plugin": "ParamikoSshServer",
    "configuration": {"address": "127.0.0.1", "ssh_key_file": "host", "authorized_keys": "user.pub"},
}
hosts = {
    platform: {"platform": platform, "port": int(port), "username": "netops", "password": "unused", "server": server}
    for platform, port in (argument.split("=") for argument in sys.argv[1:])
}
SimNOS(inventory={"hosts": hosts}).start()
print("ready", flush=True)
threading.Event().wait()
