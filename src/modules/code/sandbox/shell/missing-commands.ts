// What to do in place of a program that the shell lacks.

import { NO_NETWORK } from "../guest.ts";

const ADVICE: [RegExp, string][] = [
  [/^(curl|wget|ssh|scp|nc|telnet|ping|dig|nslookup|host|traceroute|kubectl|helm|psql|mysql)$/, NO_NETWORK],
  [
    /^(pip[\d.]*|pipx|uv|conda)$/,
    "Code cannot install a package. An admin can add pure-Python ones, with `signalbox python add NAME`.",
  ],
  [/^(apt|apt-get|apk|yum|dnf|brew|npm|npx|sudo)$/, "Nothing can be installed in the sandbox."],
  [/^python[\d.]*$/, 'Send Python as a run of its own, with language "python".'],
  [/^(node|nodejs)$/, 'Send JavaScript as a run of its own, with language "javascript".'],
  [/^(tar|zip|unzip|sqlite3)$/, 'Use language "python", which has tarfile, zipfile and sqlite3.'],
];

const OTHERWISE =
  'The shell has only text tools, such as grep, sed, awk, jq and yq. For more, use language "python".';

export function adviceOnMissingCommand(stderr: string): string | undefined {
  const name = /: ([\w.-]{1,40}): command not found$/m.exec(stderr.slice(-2000))?.[1];
  return name && (ADVICE.find(([names]) => names.test(name))?.[1] ?? OTHERWISE);
}
