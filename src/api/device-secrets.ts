// Finds the passwords, keys and SNMP communities in what network devices print.

/** Only `ANYWHERE` looks further into a line than this, so that no line is slow. */
const RULE_CHARS = 2000;

const VALUE = String.raw`"(?:[^"\\]|\\.)*"|\S*[^\s;]`;

/** A password in clear may hold spaces, so it runs to the end of the line or to the next option. */
const PHRASE = String.raw`"(?:[^"\\]|\\.)*"|\S.*?(?=;? *(?:##.*)?$| +(?:role|privilege|address|hostname|timeout|authentication|accounting|encrypted|level-[12]) )`;

const HASH = String.raw`(?:hmac-|cmac-)?(?:md5|sha[\d-]*|aes-?\d*)`;
const ENCODING = String.raw`(?:(?:\d{1,2}|8a|level \d+|${HASH}|ascii(?:-text)?|hex(?:adecimal)?|text|local|remote|encrypted|clear|key) +)*`;

const rule = (before: string, value = VALUE): RegExp => new RegExp(`(${before})(${value})`, "gi");

/** Each has two groups: what leads up to a secret, and the secret. */
const RULES = [
  rule(
    String.raw`(?:^|\s)(?:(?:encrypted|simple|authentication|privacy|area|domain|hello|chap|shared|default-chap)-)?(?:password|passwd|secret|passphrase|key-string|key-octet-string|server-key|wpa-psk) +(?!encryption |strength-check|minimum|policy |prompt |secure-mode|\{)${ENCODING}`,
    PHRASE,
  ),
  rule(String.raw`\bpre-shared-key +(?:(?:address|hostname) +(?:\S+ +){1,2}?(?=key ))?${ENCODING}(?!\{)`),
  rule(
    String.raw`\b(?:authentication|privacy|message-digest)-key +(?:\d+ +)?(?:type \S+ +)?(?:value +)?${ENCODING}(?!\{)`,
  ),
  rule(
    String.raw`(?:\b(?:tacacs|radius)-server|\bserver-private|\bcrypto isakmp)\b.*? key +(?:\d +)?`,
    PHRASE,
  ),
  rule(String.raw`^\s*(?:pac )?key +(?!chain |config-key |\d{1,5} *\{?$)(?:\d{1,5} +(?:\d +)?)?`, PHRASE),
  rule(
    String.raw`\b(?:authentication|encryption) ipsec spi \d+ +(?:esp +)?(?:null +)?\S+ +(?:\d +)?`,
    PHRASE,
  ),
  rule(
    String.raw`(?:\b(?:standby|vrrp|glbp)(?: \d+)?(?: peer)?|\bnhrp) authentication +(?:text +)?(?!md5 |ietf-md5 )`,
  ),
  rule(String.raw`^\s*authentication text +`),
  rule(String.raw`\bsnmp-server (?:community|mib community-map) +(?:[07] +)?|\bsnmp mib community-map +`),
  rule(
    String.raw`\bsnmp-server host +\S+ +(?:(?:(?:use-|filter-)?vrf \S+|traps|informs|version (?:1|2c)) +)*(?!version |traps |informs |(?:use-|filter-)?vrf |source-interface )`,
  ),
  rule(String.raw`\bsnmp-server user .*? auth +${HASH} +`),
  rule(String.raw`\bsnmp-server user .*? priv(?: +(?:3?des|aes(?:[ -]?(?:128|192|256))?))? +`),
  rule(String.raw`\bsnmp (?:community|trap-group) +|\bcommunity-name +`),
  rule(String.raw`^\s*Community (?:name|index|SecurityName|string): *`),
];

/** In Junos' braces, `community` is a secret under `snmp` and a BGP attribute elsewhere. */
const UNDER_SNMP = rule(String.raw`^\s*(?:inactive: )?(?:community|trap-group) +`);

const ANYWHERE = [
  rule("", String.raw`"?\$(?:\d{1,2}|2[aby]|sha1)\$[^\s";]+"?`),
  rule(String.raw`://[^\s/:@]{1,100}:`, String.raw`[^\s/@]{1,200}(?=@)`),
];

const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s*)([\s\S]*?)(?=-----END [A-Z ]{0,20}PRIVATE KEY|$)/g;

/** Puts `[redacted]` in place of each secret, or `[redacted:…]` with its fingerprint. */
export function scrubSecrets(text: string, fingerprint?: (secret: string) => string): string {
  const hide = (whole: string, before: string, secret: string): string =>
    secret.startsWith("[redacted")
      ? whole
      : `${before}[redacted${fingerprint ? `:${fingerprint(secret)}` : ""}]`;
  let snmpIndent: number | undefined;
  return text
    .replace(PRIVATE_KEY, hide)
    .split("\n")
    .map((line) => {
      const indent = line.search(/\S/);
      if (/^\s*(?:inactive: )?snmp \{/.test(line)) snmpIndent = indent;
      else if (indent === snmpIndent && line.trim() === "}") snmpIndent = undefined;
      const rules = snmpIndent === undefined ? RULES : [...RULES, UNDER_SNMP];
      const apply = (part: string, patterns: RegExp[]): string =>
        patterns.reduce((rest, pattern) => rest.replace(pattern, hide), part);
      const start = line.slice(0, RULE_CHARS).trimEnd();
      return apply(apply(start, rules) + line.slice(start.length), ANYWHERE);
    })
    .join("\n");
}

/** Fingerprints are for comparing. Nobody is shown them, or a guessed password could be checked against one. */
export const withoutFingerprints = (text: string): string => text.replace(/\[redacted:\w+\]/g, "[redacted]");

/** Whether a message holds a device's output. The rules would garble ordinary prose about passwords. */
export const holdsDeviceOutput = (text: string): boolean =>
  /^(?:\S{1,80}[#>] ?sh(?:ow?)? |hostname \S+\r?$|enable (?:secret|password) |username \S+ (?:privilege|secret|password) |(?:snmp|tacacs|radius)-server |router (?:bgp|ospf) \d|set (?:system|snmp|protocols) |(?:system|snmp) \{)/m.test(
    text,
  );
