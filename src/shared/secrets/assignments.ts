// Finds secrets that are assigned to a name in text: settings files, headers, queries, flags, markup and code.

import {
  isProse,
  isSecret,
  isSecretInText,
  looksRandom,
  mentionsSecret,
  SCHEME,
  secrecyOf,
} from "./names.ts";
import type { Hide } from "./placeholder.ts";

const NAME = String.raw`(?<![\w.-])[\w.-]{1,80}|密码|口令|密钥`;
const QUOTED = String.raw`\\"[^"\n]*\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\x60[^\x60\s]+\x60`;

const ASSIGNED = new RegExp(
  String.raw`(${NAME})(\\?["']?\]?\*{0,2}(?:: (?:str|string)(?= =))?[ \t]{0,40}(?::=|=>|[:=：是为])(?:\*\*(?= ))?[ \t]*)(?![=:])`,
  "g",
);
const VALUE = new RegExp(
  String.raw`${QUOTED}|(?:(?:Bearer|Basic|Token) )?(?:\[redacted[:\w]*\]|\$?\{[^\n]{0,200}\}|<[^<>\n]{0,200}>|[^\s"'\x60，。]+)`,
  "y",
);

const TYPE_OR_KEYWORD =
  /^(?:str|string|text|bytes|int|number|bool|boolean|object|any|unknown|required|optional|await|new|async|typeof|lambda|function|(?:Optional|Secret)\w*)\W*$/i;
const CALL_OR_INDEX = /^[!&*]?(?:[A-Za-z_$]*|[\w$]+(?:\??\.[\w$]+)+)[([{<]/;
const MEMBER = /^(?:[a-z_$][A-Za-z_$]*|[a-z]+\d*)(?:\??\.[A-Za-z_$][\w$]*)+!?$/;
const VARIABLE = /^[!&*@]?[A-Za-z_$]+$/;

/** An unquoted value, with what is around it on its line. */
interface Assignment {
  before: string;
  name: string;
  sign: string;
  value: string;
  after: string;
}

/** Whether the value is an expression in code, which refers to a secret and does not contain one. */
function isCode({ before, name, sign, value, after }: Assignment): boolean {
  // In a shell's `NAME=value`, the value is literal.
  if (sign === "=" && /^[A-Z\d_]+$/.test(name) && !/^[a-z_.]+[([]/.test(value)) return false;
  if (TYPE_OR_KEYWORD.test(value) || CALL_OR_INDEX.test(value) || /^[|>][+-]?$/.test(value)) return true;
  const isInList = /^(?:[,;)]|\s*\})/.test(after);
  if (MEMBER.test(value)) return sign !== "=" || isInList;
  if (!VARIABLE.test(value) || looksRandom(value)) return false;
  if (value.length < 3 || sign === "=") return isInList || value.length < 3;
  // One plain word may be a password, and is a variable only where it repeats a secret's name.
  const isCompound = /^_|^[a-z]+[A-Z_]/.test(value);
  const isStatement = isInList || (sign.includes("=") && (before !== "" || name.endsWith(value)));
  return isStatement ? isCompound || mentionsSecret(value) : isCompound && mentionsSecret(value);
}

/** How many characters from the value's start are a secret. */
function secretLength(assignment: Assignment): number {
  const { before, name, sign, value, after } = assignment;
  if (!isSecretInText(name, value) || !/[A-Za-z\d]/.test(value) || isCode(assignment)) return 0;
  if (sign === "=" || SCHEME.test(value)) return value.length;
  if (/[是为]/.test(sign)) return looksRandom(value) ? value.length : 0;
  if (sign.includes(":") && /[{,] ?$/.test(before) && /^(?:,|\s*\})/.test(after)) return value.length;

  // "invalid token: expired" and "Password: must be long" are sentences, and a setting starts its line.
  const isSetting = /^[\s>#*+-]*(?:(?:export|set|VTP) )?["']?$/.test(before);
  if (after === "") return isSetting || looksRandom(value) || /pass/i.test(name) ? value.length : 0;
  const isPhrase = isSetting && /^[\w .!@#$%&*+/=;-]+$/.test(after) && !isProse(value + after);
  if (isPhrase && /pass|cookie/i.test(name)) return value.length + after.length;
  return looksRandom(value) ? value.length : 0;
}

/** Whether a quoted value is a form's label, a hint or a template. */
const isWording = (quoted: string): boolean =>
  /^(?:[A-Z][a-z]*|API)(?: [a-z]+)*$/.test(quoted)
    ? /\b(?:password|secret|token|key|credential)s?\b/i.test(quoted) || isProse(quoted)
    : /\$\{|\{\{|%s\b|\{\d\}|^[^A-Za-z\d]*$/.test(quoted);

/** Only so much of a line is context, so that a very long one is not slow. */
const CONTEXT_CHARS = 300;

function hideAssigned(line: string, hide: Hide): string {
  let hidden = "";
  let done = 0;
  for (const { 0: lead, 1: name = "", 2: sign = "", index } of line.matchAll(ASSIGNED)) {
    if (index < done || !secrecyOf(name)) continue;
    let start = index + lead.length;
    VALUE.lastIndex = start;
    const word = VALUE.exec(line)?.[0] ?? "";
    const quote = /^\\?["'`]/.exec(word)?.[0].length ?? 0;
    let length: number;
    if (quote > 0) {
      const inner = word.slice(quote, -quote);
      length = isSecretInText(name, inner) && !isWording(inner) ? inner.length : 0;
      start += quote;
    } else {
      const before = line.slice(Math.max(index - CONTEXT_CHARS, 0), index);
      const value = word.replace(/[?&;#]$/.test(before) ? /[&;#)].*/ : /(?<![,;:)}])[,;:)}]+$/, "");
      const rest = line.slice(start + value.length, start + value.length + CONTEXT_CHARS);
      const after = rest.replace(/\s+(?:#|\/\/).*/, "").trimEnd();
      length = secretLength({ before, name, sign, value, after });
    }
    if (length === 0) continue;
    const scheme = SCHEME.exec(line.slice(start, start + length))?.[0].length ?? 0;
    hidden += line.slice(done, start + scheme) + hide(line.slice(start + scheme, start + length));
    done = start + length;
  }
  return hidden + line.slice(done);
}

const ELEMENT = /(<([\w:.-]{1,80})(?: [^<>]{0,200})?>)([^<>]+)(?=<\/\2>)/g;
const ATTRIBUTE = /(\b(?:key|name)="([\w:.-]{1,80})" +value=")([^"]+)/g;
const DIRECTIVE = /^(\s*(r[ow]community6?|requirepass|masterauth|auth_pass|bindpw|rootpw)[ \t]+)(\S+)/;
const FLAG = /((?<![\w-])--([\w-]{1,80}) +["']?)([^\s"'`-][^\s"'`]*)/g;

export function hideAssignments(line: string, hide: Hide): string {
  if (!mentionsSecret(line)) return line;
  const hideIfSecret = (whole: string, lead: string, name: string, value: string): string =>
    isSecret(name, value) ? lead + hide(value) : whole;
  return hideAssigned(line, hide)
    .replace(ELEMENT, hideIfSecret)
    .replace(ATTRIBUTE, hideIfSecret)
    .replace(DIRECTIVE, (_whole, lead: string, _name, value: string) => lead + hide(value))
    .replace(FLAG, (whole, lead: string, name: string, value: string) =>
      isSecret(name, value) && looksRandom(value) ? lead + hide(value) : whole,
    );
}
