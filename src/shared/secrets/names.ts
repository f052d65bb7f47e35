// Judges a value by its name: a field, a column, a variable, a header or a flag.

const MAX_NAME_CHARS = 200;

const KEY_KINDS =
  "api|app|application|secret|private|priv|access|account|auth|authentication|client|encryption|license|master|preshared|shared|signing|subscription|tls|tacacs|radius|jwt|md5|hmac|aes|pan";

const PASS_KINDS =
  "db|ssh|become|sudo|smtp|mail|ftp|admin|user|root|auth|priv|crypto|enable|sql|redis|require|bind";

/** How a secret is stored, as in `password_hash`. */
const FORMS =
  "hash|hashed|string|value|plain|plaintext|clear|cleartext|raw|encrypted|enc|digest|md5|sha\\d*|b64|base64";

const SECRET = new RegExp(
  `(?:passwords?|passwd|passphrase|pwd|secret|token|apikeys?|(?:${PASS_KINDS})_?(?:pass|pw)|(?:^|_)(?:(?:${KEY_KINDS})_?key(?:_data|_base)?|api_keys|psk|phash|dockerconfigjson|(?:password|passwd|secret|token)_(?:${FORMS})|(?:pass|pwd?)_hash|snmp_(?:\\w+_)?community|community_string))$`,
);

/** A secret under some names and an ordinary word under others, such as a test's `pass`. */
const PERHAPS_SECRET =
  /(?:^|_)(?:pass|pw|community|cookie|credentials?|authorization(?:_header)?|(?:routing|integration|service)_key)$/;

/** In the environment, any other key is likely to be a secret too. */
const KEY_VARIABLE = /^(?!\w*(?:PUBLIC|CACHE|PARTITION|OBJECT|PROJECT|GPG)_)[A-Z\d_]+_KEY$/;

/**
 * Names that only look secret: paging cursors, flags such as `has_password`, and references to secrets stored
 * elsewhere.
 */
const NOT_A_SECRET =
  /(?:(?:^|_)(?:next|prev|previous|page|paging|pagination|continue|continuation|cursor|marker|bookmark|scroll|sync|delta|skip|resume|start|starting|after|before|offset|forward|backward)(?:_?(?:page|batch|link))?_?token|(?:existing|pull)_secret)$|^(?:has|is|use|needs)_/;

/** A suffix that tells several secrets apart, such as `_prod` or `_2`. */
const WHICH =
  /(?:_(?:prod|production|staging|stage|dev|test|qa|live|ro|rw|old|new|admin|primary|secondary|backup))?(?:_?\d)?$/;

/** `dbPassword`, `DB-PASSWORD`, `db.password` and `DB password (old)*` are one name. */
const wordsOf = (name: string): string =>
  name
    .slice(-MAX_NAME_CHARS)
    .replace(/ \(.*\)|（.*）/, "")
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim()
    .replaceAll(" ", "_")
    .toLowerCase();

type Secrecy = "secret" | "perhaps" | undefined;

/** A quick pre-check. Text with none of these words skips the slower rules. */
export const mentionsSecret = (text: string): boolean =>
  /pass|pw|psk|secret|token|key|hash|auth|cookie|cred|docker|community|密|口令/i.test(text);

export function secrecyOf(name: string): Secrecy {
  if (!mentionsSecret(name)) return undefined;
  const whole = wordsOf(name);
  const words = whole.replace(WHICH, "");
  if (NOT_A_SECRET.test(words)) return undefined;
  if (SECRET.test(words) || SECRET.test(whole) || /(?:密码|口令|密钥)$/.test(words)) return "secret";
  return PERHAPS_SECRET.test(words) || KEY_VARIABLE.test(name) ? "perhaps" : undefined;
}

const PASSWORD = new RegExp(`^(?:(?:${PASS_KINDS}|login|wifi)_?)?pass(?:word|wd)$`);

/** Under any other name, such as `failed_password` or `cost_per_token`, a number is a count or a measure. */
export const isSecretNumber = (name: string): boolean => /pass/i.test(name) && PASSWORD.test(wordsOf(name));

/** Starts an `Authorization` header, and is no secret itself. */
export const SCHEME = /^(?:Bearer|Basic|Token) /i;

/** Whether a value is empty, a boolean, a mask or a template variable. */
export function isDummyValue(given: string): boolean {
  const value = given.replace(SCHEME, "").trim();
  return (
    /^(?:|true|false|null|none|nil|undefined|yes|no|on|off|n\/a|[*•….x-]+)$/i.test(value) ||
    /^(?:\$[A-Z_][A-Z\d_]*|\$[a-z_]+|%\w*[s%]|<[^<>]*>|(?:[A-Z]+_)*(?:KEY|TOKEN|PASSWORD|SECRET))$/.test(
      value,
    ) ||
    /^(?:\$[{(]|\{(?![A-Z\d]+\}.))/.test(value)
  );
}

/** Not a word, a number, a version, a path or an address: it mixes letters with digits, or cases as no name does. */
export const looksRandom = (value: string): boolean =>
  /^(?![/~]|\.\/|\w+:\/\/|v?\d+\.\d)[!-~]{6,}$/.test(value) &&
  /[a-z]/i.test(value) &&
  /\d|[A-Z]{2}[a-z]+[A-Z]|[a-z][!@#$%^&*]/.test(value);

export function isSecret(name: string, value: string): boolean {
  const secrecy = secrecyOf(name);
  if (!secrecy || isDummyValue(value)) return false;
  // A shell's working directory.
  if (name.endsWith("PWD") && value.startsWith("/")) return false;
  // BGP's communities have colons.
  if (secrecy === "perhaps" && /community$/i.test(name) && value.includes(":")) return false;
  return (
    secrecy === "secret" ||
    SCHEME.test(value) ||
    looksRandom(value) ||
    /^(?:public|private)$|^[\w-]+=./.test(value)
  );
}

/** Lexers and language models have tokens too, so in running text that name alone is not enough. */
export const isSecretInText = (name: string, value: string): boolean =>
  isSecret(name, value) &&
  (!/^(?:self\.)?_?[Tt]oken$/.test(name) ||
    value.length >= 16 ||
    (/^(?=.*\d)[a-z\d]/.test(value) && looksRandom(value)));

/** Whether text reads as a sentence: it has common English words or Chinese, which commands and settings do not. */
export const isProse = (text: string): boolean =>
  /(?:^|\s)(?:a|an|and|are|be|can|did|does|for|has|have|how|i|if|in|is|it|must|my|not|of|or|our|please|should|that|the|this|to|was|we|what|when|why|will|with|you|your)(?=[\s,.?]|$)|[\p{Script=Han}]/iu.test(
    text,
  );
