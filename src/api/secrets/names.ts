// Judges a value by its name: a field, a column, a variable, a header or a flag.

const MAX_NAME_CHARS = 200;

const KEY_KINDS =
  "api|app|application|secret|private|priv|access|account|auth|authentication|client|encryption|license|master|preshared|shared|signing|subscription|tls|tacacs|radius";

const SECRET = new RegExp(
  `(?:passwords?|passwd|passphrase|secret|token|apikeys?|(?:^|_)(?:(?:${KEY_KINDS})_?key(?:_data|_base)?|api_keys|pwd|psk|phash|authorization(?:_header)?|dockerconfigjson|(?:password|secret|token)_(?:hash|string|value)|snmp_(?:\\w+_)?community|community_string))(?:_?\\d)?$`,
);

/** A secret under some names and an ordinary word under others, such as a test's `pass`. */
const PERHAPS_SECRET = /(?:^|_)(?:pass|community|cookie|credentials?|(?:routing|integration|service)_key)$/;

/** Places in a list, and the names of secrets that are kept elsewhere. */
const ONLY_POINTS =
  /(?:(?:next|prev|previous|page|paging|pagination|continue|continuation|cursor|marker|scroll|sync|delta|skip|resume|starting|forward|backward)_?token|(?:existing|pull)_secret)$/;

/** `dbPassword`, `DB-PASSWORD` and `db.password` are one name. */
const wordsOf = (name: string): string =>
  name
    .slice(-MAX_NAME_CHARS)
    .trim()
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^\p{L}\d]+/gu, "_")
    .toLowerCase();

export type Secrecy = "secret" | "perhaps" | undefined;

/** Text with none of these names no secret, and is spared the slower rules. */
export const mentionsSecret = (text: string): boolean =>
  /pass|pwd|psk|secret|token|key|hash|auth|cookie|cred|docker|community|密|口令/i.test(text);

export function secrecyOf(name: string): Secrecy {
  if (!mentionsSecret(name)) return undefined;
  if (/(?:密码|口令|密钥)$/.test(name)) return "secret";
  const words = wordsOf(name);
  if (SECRET.test(words)) return ONLY_POINTS.test(words) ? undefined : "secret";
  return PERHAPS_SECRET.test(words) ? "perhaps" : undefined;
}

/** Starts an `Authorization` header, and is no secret itself. */
export const SCHEME = /^(?:Bearer|Basic|Token) /i;

/** Nothing, a switch, a mask, or a template that will be filled in elsewhere. */
export function isStandIn(given: string): boolean {
  const value = given.replace(SCHEME, "").trim();
  return (
    /^(?:|true|false|null|none|nil|undefined|yes|no|on|off|n\/a|[*•….x-]+)$/i.test(value) ||
    /^(?:\$[A-Z_][A-Z\d_]*|\$[a-z_]+|%\w*[s%]|<[^<>]*>|(?:[A-Z]+_)*(?:KEY|TOKEN|PASSWORD|SECRET))$/.test(
      value,
    ) ||
    /^(?:\$[{(]|\{(?![A-Z\d]+\}.))/.test(value)
  );
}

/** Not a word, a number, a path or an address: it mixes letters with digits, or cases as no name does. */
export const looksRandom = (value: string): boolean =>
  /^(?![/~]|\.\/|\w+:\/\/)[!-~]{6,}$/.test(value) &&
  /[a-z]/i.test(value) &&
  /\d|[A-Z]{2}[a-z]+[A-Z]|[a-z][!@#$%^&*]/.test(value);

export function isSecret(name: string, value: string): boolean {
  const secrecy = secrecyOf(name);
  if (!secrecy || isStandIn(value)) return false;
  // A shell's working directory.
  if (name.endsWith("PWD") && value.startsWith("/")) return false;
  // BGP's communities have colons.
  if (secrecy === "perhaps" && /community$/i.test(name) && value.includes(":")) return false;
  return secrecy === "secret" || looksRandom(value) || /^(?:public|private)$|^[\w-]+=./.test(value);
}

/** Lexers and language models have tokens too, so in running text that name alone is not enough. */
export const isSecretInText = (name: string, value: string): boolean =>
  isSecret(name, value) &&
  (!/^(?:self\.)?_?[Tt]oken$/.test(name) ||
    value.length >= 16 ||
    (/^(?=.*\d)[a-z\d]/.test(value) && looksRandom(value)));

/** The small words and the scripts that sentences have, and that commands and settings do not. */
export const isProse = (text: string): boolean =>
  /(?:^|\s)(?:a|an|and|are|be|can|did|does|for|has|have|how|i|if|in|is|it|must|my|not|of|or|our|please|should|that|the|this|to|was|we|what|when|why|will|with|you|your)(?=[\s,.?]|$)|[\p{Script=Han}]/iu.test(
    text,
  );
