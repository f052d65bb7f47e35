// What counts as a finding in one shell command.
import type { Language } from "../../contract/code.ts";
import { destructiveSql, httpMutation, isMutatingMethod, type Lead, unknownMethod } from "./outline.ts";

interface Invocation {
  words: string[];
  /** What a here-document or a here-string feeds it. */
  input: string[];
  line: number;
}

type Rule = (program: string, args: string[], invocation: Invocation) => Lead[];

/** Programs that run another, which is named somewhere among their arguments. */
const WRAPPERS = /^(sudo|doas|env|exec|nice|nohup|time|timeout|xargs|find|watch|sshpass|parallel|command)$/;

const CURL_SHORT_WITH_VALUE = /[AbcCdDeEFHKmoPQrtTuUwxXyYz]/;
const CURL_LONG_WITH_VALUE =
  /^--(request|header|output|user|user-agent|write-out|url|data.*|json|form.*|upload-file)$/;

/** Reads `-sSXPOST`, `-X POST` and `--request POST` alike. */
function curlOptions(args: string[]): Map<string, string> {
  const options = new Map<string, string>();
  const rest = args.values();
  const nextWord = (): string => rest.next().value ?? "";
  for (const arg of rest) {
    if (arg.startsWith("--")) {
      const [name = "", value] = arg.split("=");
      options.set(name, value ?? (CURL_LONG_WITH_VALUE.test(name) ? nextWord() : ""));
    } else if (arg.startsWith("-")) {
      const at = arg.search(CURL_SHORT_WITH_VALUE);
      for (const flag of arg.slice(1, at < 0 ? undefined : at)) options.set(`-${flag}`, "");
      if (at > 0) options.set(`-${arg[at]}`, arg.slice(at + 1) || nextWord());
    }
  }
  return options;
}

function scanMethod(program: string, method: string | undefined, line: number): Lead[] {
  if (method && isMutatingMethod(method)) return [httpMutation(program, method, line)];
  return method && /\W/.test(method) ? [unknownMethod(program, line)] : [];
}

const curl: Rule = (program, args, { line }) => {
  const options = curlOptions(args);
  const has = (pattern: RegExp): boolean => [...options.keys()].some((name) => pattern.test(name));
  const posts = has(/^(-[dF]|--data.*|--json|--form(-string)?)$/) && !has(/^(-G|--get)$/);
  const implied = has(/^(-T|--upload-file)$/) ? "PUT" : posts ? "POST" : undefined;
  const stated = options.get("-X") ?? options.get("--request");
  return scanMethod(program, stated && /^\w+$/.test(stated) ? stated : (implied ?? stated), line);
};

const wget: Rule = (program, args, { line }) => {
  const stated = /(?:^|\n)--method[=\n](.*)/.exec(args.join("\n"))?.[1];
  return scanMethod(program, args.some((arg) => /^--post-(data|file)/.test(arg)) ? "POST" : stated, line);
};

/** HTTPie posts when it is given a field such as `name=value`. */
const httpie: Rule = (program, args, { line }) => {
  const stated = args.find((arg) => /^(get|head)$/i.test(arg) || isMutatingMethod(arg));
  return scanMethod(
    program,
    stated ?? (args.some((arg) => /^\w+:?=(?!=)/.test(arg)) ? "POST" : undefined),
    line,
  );
};

const interpreter =
  (language: Language, flag: RegExp): Rule =>
  (_program, args, { input, line }) =>
    [...args.filter((_, at) => flag.test(args[at - 1] ?? "")), ...input].map((code) => ({
      kind: "code",
      language,
      code,
      line,
    }));

const RULES: [RegExp, Rule][] = [
  [/^curl$/, curl],
  [/^wget$/, wget],
  [/^(https?|xh)$/, httpie],
  [/^(ba|da|z)?sh$/, interpreter("shell", /^-\w*c$/)],
  [/^python[\d.]*$/, interpreter("python", /^-c$/)],
  [/^node$/, interpreter("javascript", /^(-e|-p|--eval)$/)],
  [/^eval$/, (_program, args, { line }) => [{ kind: "code", language: "shell", code: args.join(" "), line }]],
  [
    /^(ssh|scp|sftp|telnet|ftp|nc|ncat|netcat|socat)$/,
    (program, _args, { line }) => [{ kind: "socket", what: `Opens a connection with ${program}`, line }],
  ],
  [
    /^(psql|mysql|mariadb|sqlite3|duckdb)$/,
    (_program, args, { input, line }) => [...args, ...input].flatMap((sql) => destructiveSql(sql, line)),
  ],
];

const programOf = (word = ""): string => word.slice(word.lastIndexOf("/") + 1);
const ruleFor = (word?: string): Rule | undefined => RULES.find(([name]) => name.test(programOf(word)))?.[1];

export function scanCommand(invocation: Invocation): Lead[] {
  const { words } = invocation;
  // `command -v curl` only asks where it is.
  const wraps =
    WRAPPERS.test(programOf(words[0])) && !(words[0] === "command" && /^-[vV]$/.test(words[1] ?? ""));
  const at = wraps ? words.findIndex(ruleFor) : 0;
  return ruleFor(words[at])?.(programOf(words[at]), words.slice(at + 1), invocation) ?? [];
}
