// Finds the passwords, keys and SNMP communities in what network devices print.

/** Only `ANYWHERE` looks further into a line than this, so that no line is slow. */
const RULE_CHARS = 2000;

const VALUE = String.raw`"(?:[^"\\]|\\.)*"|\S*[^\s;]`;

/** A password in clear may hold spaces, so it runs to the end of the line or to the next option. */
const PHRASE = String.raw`"(?:[^"\\]|\\.)*"|\S.*?(?=;? *(?:##.*)?$| +(?:role|privilege|address|hostname|timeout|authentication|accounting|encrypted|level-[12]) )`;

const HASH = String.raw`(?:hmac-|cmac-)?(?:md5|sha[\d-]*|aes-?\d*)`;
const ENCODING = String.raw`(?:(?:\d{1,2}|8a|level \d+|${HASH}|ascii(?:-text)?|hex(?:adecimal)?|text|local|remote|encrypted|clear|cipher|key) +)*`;

const rule = (before: string, value = VALUE): RegExp => new RegExp(`(${before})(${value})`, "gi");

/** Each has two groups: what leads up to a secret, and the secret. */
const RULES = [
  rule(
    String.raw`(?:^|\s)(?:[\w-]{0,40}[-_])?(?:password(?:-encrypt)?|passwd|secret|passphrase|key-string|key-octet-string|server-key|wpa-psk):? +(?!encryption |strength-check|minimum|policy |prompt |secure-mode|\{)${ENCODING}`,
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
  rule(String.raw`^\s*authentication text(?:, string)? +`),
  // Any other kind of key is taken for a secret, unless it is known to be a number or a public one.
  rule(
    String.raw`\b(?<!(?:pre-shared|authentication|privacy|digest|server|public|ssh|host|trusted|admin|oper|config|chain|[rd]sa)-)(?<=\w-)key +${ENCODING}(?!\{)`,
  ),
  rule(String.raw`\bauthentication (?:.*? )?key +(?!chain )${ENCODING}(?!\{)`),
  rule(String.raw`(?:\bauthentication mode +hmac-sha[\d-]*|\bah-md5|\bpmk|\bidtoken) +(?:\d +)?(?!key)`),
  rule(String.raw`[\s-][\w-]{0,40}(?:auth=key,|(?:password|secret|token)=)`),
  rule(String.raw`\brmon event .*? trap +|^\s*action \S+ snmp.*? community +`),
  rule(String.raw`\bsnmp-agent (?:community (?:read|write)|.*? securityname) +(?:cipher +|simple +)?`),
  // Before version 3, SNMP's user and group are the community.
  rule(String.raw`^\s*(?:user|groupname) ?: *`, String.raw`\S+(?=\s+security model ?: ?v[12])`),
  rule(String.raw`^\S+ +\d+ +v(?:1|2c) +noauth +(?:trap|inform) +`),
  rule(String.raw`\bsnmp-server (?:community|mib community-map) +(?:[07] +)?|\bsnmp mib community-map +`),
  rule(
    String.raw`\bsnmp-server host +\S+ +(?:(?:(?:use-|filter-)?vrf \S+|traps|informs|version (?:1|2c)) +)*(?!version |traps |informs |(?:use-|filter-)?vrf |source-interface )`,
  ),
  rule(String.raw`\bsnmp-server user .*? auth +${HASH} +`),
  rule(String.raw`\bsnmp-server user .*? priv(?: +(?:3?des|aes(?:[ -]?(?:128|192|256))?))? +`),
  rule(String.raw`\bsnmp (?:community|trap-group) +|\bcommunity-name +`),
  rule(String.raw`^\s*Community (?:name|index|SecurityName|string): *`),
];

const PROMPT = /^\S{1,80}[#>](?: |sh|$)/;

/** Syntax that is a secret only in some places. */
interface Context {
  opens: RegExp;
  closes(line: string, isOutdented: boolean): boolean;
  secret: RegExp;
}

const atPrompt: Context["closes"] = (line) => PROMPT.test(line);
const atOutdent: Context["closes"] = (_line, isOutdented) => isOutdented;

/** In Junos, `community` is a secret under `snmp` and a BGP attribute elsewhere. */
const COMMUNITY = rule(String.raw`^\s*(?:inactive: |set )?(?:community|trap-group) +`);

const CONTEXTS: Context[] = [
  {
    opens: /^\s*(?:inactive: )?snmp \{/,
    closes: (line, isOutdented) => isOutdented && line.trim() === "}",
    secret: COMMUNITY,
  },
  {
    opens: /^(?:\S{1,80}[#>] ?)?sh\w* (?:conf\w* )?snmp\b(?! community)/i,
    closes: atPrompt,
    secret: COMMUNITY,
  },
  // In a key chain, this number would be the key's id.
  {
    opens: /^\s*(?:radius|tacacs|aaa)\b.*\bserver\b/,
    closes: atOutdent,
    secret: rule(String.raw`^\s*key +`, String.raw`\d+$`),
  },
  {
    opens: /^\s*(?:hsrp|vrrp) \d/,
    closes: atOutdent,
    secret: rule(String.raw`^\s*authentication +`, String.raw`\S+$`),
  },
  // Tables with a column of secrets.
  { opens: /^Community +Group/, closes: atPrompt, secret: rule("^(?!-+ |_+ )", String.raw`\S+(?= +\S)`) },
  {
    opens: /^Keyring .*Preshared Key/,
    closes: atPrompt,
    secret: rule(String.raw`^\S* +\S+ +(?:\[[\d.]+ *\] +)?(?! |\[[\d.])`, ".+"),
  },
];

/** People's own words, in which "secret" is only a word. */
const FREE_TEXT =
  /^\s*(?:(?:\d+|neighbor \S+|access-list \S+|port) )?(?:description|remark):? |^set (?:\S+ ){1,12}description (?:"[^"]*"|\S+)$/i;

const ANYWHERE = [
  rule("", String.raw`"?\$(?:\d{1,2}|2[aby]|sha1)\$[^\s";]+"?`),
  rule(String.raw`://[^\s/:@]{1,100}:`, String.raw`[^\s/@]{1,200}(?=@)`),
];

const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s*)([\s\S]*?)(?=-----END [A-Z ]{0,20}PRIVATE KEY|$)/g;

interface Scrubbing {
  /** The command that printed the text, if no prompt in it says so. */
  command?: string;
  fingerprint?(secret: string): string;
}

/** Gives the rules for each line in turn, by the lines that came before it. */
function ruleChooser(command: string): (line: string) => RegExp[] {
  const indents = new Map(CONTEXTS.filter(({ opens }) => opens.test(command)).map((context) => [context, 0]));
  return (line) => {
    const indent = line.search(/\S/);
    if (indent < 0) return [];
    for (const [context, opened] of indents)
      if (context.closes(line, indent <= opened)) indents.delete(context);
    const local = [...indents.keys()].map(({ secret }) => secret);
    for (const context of CONTEXTS) if (context.opens.test(line)) indents.set(context, indent);
    return FREE_TEXT.test(line) ? [] : [...RULES, ...local];
  };
}

/** Puts `[redacted]` in place of each secret, or `[redacted:…]` with its fingerprint. */
export function scrubSecrets(text: string, { command = "", fingerprint }: Scrubbing = {}): string {
  const hide = (whole: string, before: string, secret: string): string =>
    secret.startsWith("[redacted")
      ? whole
      : `${before}[redacted${fingerprint ? `:${fingerprint(secret)}` : ""}]`;
  const rulesFor = ruleChooser(command);
  return text
    .replace(PRIVATE_KEY, hide)
    .split("\n")
    .map((line) => {
      const apply = (part: string, patterns: RegExp[]): string =>
        patterns.reduce((rest, pattern) => rest.replace(pattern, hide), part);
      const start = line.slice(0, RULE_CHARS).trimEnd();
      return apply(apply(start, rulesFor(start)) + line.slice(start.length), ANYWHERE);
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
