// Finds secrets in network devices' output. After a keyword such as `password`, the rest of the line is hidden, except
// for known words around the secret. So unknown syntax may hide too much, but never too little.

import { isDummyValue, isProse, looksRandom, mentionsSecret } from "./names.ts";
import { type Hide, hideMatches } from "./placeholder.ts";

const any = (...patterns: string[]): string => `(?:${patterns.join("|")})`;

const ALGORITHM = String.raw`(?:hmac-|cmac-)?(?:md5|sha[\d-]*|aes[\d-]*|3?des(?:56)?)`;

/** Words that say how the secret after them is written. */
const ENCODING = String.raw`\d{1,3}|8a|${ALGORITHM}|ENC|(?:irreversible-)?cipher|(?:cipher|plain|clear)(?:text)?|simple|hash(?:ed)?|encrypted|ascii(?:-text)?|hex(?:adecimal)?`;

const LEADING = any(
  ENCODING,
  "text|local|remote|key|set-key|value|read|write|authentication|authorization|accounting",
  String.raw`type \S+|level \d+|size \d+bit|(?:address|hostname) \S+(?: [\d.]+)?(?= key )`,
);

/** What may follow a secret. */
const TRAILING = any(
  String.raw`(?:role|privilege|hostname|timeout|retransmit|(?:use-|filter-)?vrf|udp-port|(?:auth|acct)-port|view|group|owner|acl|mib-view|mode-list|authorization|access) +\S+`,
  String.raw`address +\S+(?: +[\d.]+)?|R[OW](?: +\S+)?|encrypted|authentication|accounting|localizedkey|level-[12]|transmit-key|v[123]c?|\d`,
);

const WORD = String.raw`(?:"(?:[^"\\]|\\.)*"|\S+?)`;
const END = String.raw`(?=(?: +${TRAILING}){0,8}(?:(?: \{|;)? *(?:##.*)?$| +(?:priv|privacy-mode) ))`;

/**
 * A rule that hides what follows `keyword`, except for known words at each end. At least one word is hidden, since a
 * secret may equal a known word.
 */
const rule = (keyword: string): RegExp =>
  new RegExp(`(${keyword}(?:${LEADING} +(?!R[OW]\\b|[{;])){0,8})(${WORD}(?: +${WORD})*?)${END}`, "gi");

const exactly = (lead: string, secret: string): RegExp => new RegExp(`(${lead})(${secret})`, "gi");

const PART = String.raw`[\w-]{0,40}`;
const START = String.raw`(?<![^\s":])`;

/** These mean a secret wherever they stand. */
const PLAIN_KEYWORD = any(
  `${PART}(?:password|passwd|passphrase|pwd|-pw|psksecret|-psk|phash|nthash|idtoken|(?:auth|priv)-?(?:key|pass))`,
  `${PART}(?:shared|authentication|privacy|digest)-(?:key|secret)`,
  `key-(?:octet-)?string|${PART}community-string|snmp-community`,
);

const KEYWORD = any(
  PLAIN_KEYWORD,
  `${PART}(?:password|passwd|secret|psk)(?!-(?:encryption|policy|control|recovery|expir|complexity))${PART}`,
  `(?!(?:public|ssh|host|trusted|admin|oper|config|chain|[rd]sa|set|transmit)-key)(?:${PART}-)?(?:key|pass|token)`,
  `cak|${PART}(?:hex|wep)key\\d?`,
  "pmk|ah-md5|community-(?:name|map)|securityname",
);

/** A keyword that is followed by one of these sets a policy, or names something. */
const NO_SECRET_AFTER = any(
  String.raw`(?:chain|config-key|generate|zeroize|pubkey-chain|strength-check|policy|prompt|secure-mode|disabled|simple-crypt|lifetime|status|identifier|imported|length)\b`,
  String.raw`min(?:imum)?-|encryption aes$|[{;\]]|(?:enable|disable);?$`,
);

const NO_SECRET_BEFORE = String.raw`^\s*no .{0,200}|\b(?:admin|oper|port|lacp|public|tunnel source|authentication-order(?: \S+){0,4}) |\bntp (?:server|peer) .{0,100}`;

const RULES = [
  rule(
    String.raw`${START}(?!(?<=^\s*)key +\d{1,10} *\{?$)(?=${KEYWORD}:? )(?<!${NO_SECRET_BEFORE})${KEYWORD}:? +(?! |${NO_SECRET_AFTER})`,
  ),
  // A community is a secret for SNMP, and an attribute of a route for BGP.
  rule(String.raw`\bsnmp\S* (?:\S+ ){0,12}?(?:community|trap-group) +(?=\S)`),
  rule(
    String.raw`^\s*(?:\w+ )?(?<!(?:set|match|apply|if|add|delete|from|then|show|display|config|bgp|extended) )community +(?! |list |[\d:]+\b|\S+ members |.*[{;]$|group )`,
  ),
  rule(
    String.raw`\bsnmp-server host +\S+ +(?:(?:(?:use-|filter-)?vrf \S+|traps?|informs?|version v?(?:1|2c)) +)*(?!version |traps? |informs? |(?:use-|filter-)?vrf |source-interface |.*\bcommunity )(?=\S)`,
  ),
  rule(String.raw`\bsnmp\S* .{0,200}?\bauth +(?=${ALGORITHM} (?!auth-pass ))`),
  rule(
    String.raw`\bsnmp\S* .{0,200}?\bauth .{0,300}? priv +(?!\S+ priv-pass |(?:read|write|notify|access) )`,
  ),
  rule(String.raw`\b(?:authentication|privacy)[- ]mode +(?=(?:simple|${ALGORITHM}) +(?!key)\S)`),
  rule(String.raw`\b(?:authentication|encryption) ipsec spi \d+ +(?:esp +)?(?:null +)?\S+ +`),
  rule(String.raw`(?:\b(?:standby|vrrp|glbp)(?: \d+)?(?: peer)?|\bnhrp) authentication +(?!(?:ietf-)?md5 )`),
  rule(
    String.raw`^\s*(?:mgmt-user (?!ssh-pubkey |webui-cacert )\S+ \S+|(?:local|master|conductor)ip \S+ ipsec|snmp-agent usm-user v(?:1|2c)) +`,
  ),
  rule(String.raw`\brmon event .{0,200}? trap +`),
  // Anything marked as ciphertext is hidden, whatever it is for.
  rule(
    String.raw`${START}(?<!\b(?:ssh|ssl|tls)\b.{0,100})(?:ENC|(?:irreversible-)?cipher|ciphertext) +(?=\S)`,
  ),
];

/** How `show` commands print secrets. These apply even to lines that are not configuration commands. */
const SHOWN = [
  rule(String.raw`^\s*authentication text(?:, string)? +`),
  exactly(String.raw`^\s*Community (?:name|index|SecurityName|string) ?: *`, String.raw`\S+`),
  exactly("-ingestauth=key,", String.raw`\S+`),
  // Before version 3, SNMP's user and group are the community.
  exactly(String.raw`^\s*(?:user|groupname) ?: *`, String.raw`\S+(?=\s+security model ?: ?v[12])`),
  exactly(String.raw`^\S+ +\d+ +v(?:1|2c) +noauth +(?:trap|inform) +`, String.raw`\S+`),
];

const PROMPT = /^\S{1,80}[#>](?: |sh|dis|$)/;

/** Syntax that is a secret only in some places. */
interface Context {
  opens: RegExp;
  closes(line: string, isOutdented: boolean): boolean;
  secret: RegExp;
}

const atPrompt: Context["closes"] = (line) => PROMPT.test(line);
const atOutdent: Context["closes"] = (_line, isOutdented) => isOutdented;

const COMMUNITY = rule(String.raw`^\s*(?:inactive: |set )?(?:community|trap-group) +(?!\{)`);

const CONTEXTS: Context[] = [
  { opens: /^\s*(?:inactive: )?snmp \{/, closes: atOutdent, secret: COMMUNITY },
  {
    opens: /^(?:\S{1,80}[#>] ?)?sh\w* (?:conf\w* sn|snmp\b(?! community))/i,
    closes: atPrompt,
    secret: COMMUNITY,
  },
  {
    opens: /^\s*config system snmp community/,
    closes: (line, isOutdented) => isOutdented && /^\s*(?:end|config system)/.test(line),
    secret: rule(String.raw`^\s*set name +`),
  },
  // In a key chain, this number would be the key's id.
  {
    opens: /^\s*(?:radius|tacacs|aaa)\b.{0,100}\bserver\b/,
    closes: atOutdent,
    secret: exactly(String.raw`^\s*key +`, String.raw`\d+$`),
  },
  {
    opens: /^\s*(?:hsrp|vrrp) \d/,
    closes: atOutdent,
    secret: exactly(String.raw`^\s*authentication +`, String.raw`\S+$`),
  },
  // Tables with a column of secrets.
  { opens: /^Community +Group/, closes: atPrompt, secret: exactly("^(?!-+ |_+ )", String.raw`\S+(?= +\S)`) },
  {
    opens: /^Keyring .*Preshared Key/,
    closes: atPrompt,
    secret: exactly(String.raw`^\S* +\S+ +(?:\[[\d.]+ *\] +)?(?! |\[[\d.])`, ".+"),
  },
];

/** Gives the rules of the contexts that each line is in, by the lines that came before it. */
function contextRules(command: string): (line: string) => RegExp[] {
  const indents = new Map(CONTEXTS.filter(({ opens }) => opens.test(command)).map((context) => [context, 0]));
  return (line) => {
    const indent = line.search(/\S/);
    if (indent < 0) return [];
    for (const [context, opened] of indents)
      if (context.closes(line, indent <= opened)) indents.delete(context);
    const local = [...indents.keys()].map(({ secret }) => secret);
    for (const context of CONTEXTS) if (context.opens.test(line)) indents.set(context, indent);
    return local;
  };
}

/** Descriptions and remarks, in which "secret" is an ordinary word. */
const FREE_TEXT =
  /^\s*(?:(?:\d+|neighbor \S+|access-list \S+|port|set) )?(?:description|remark|comments?):? |^set (?:\S+ ){1,12}description (?:"[^"]*"|\S+)$/i;

/** A line that starts like this is a device command, in any text. */
const COMMAND =
  /(?:^[\s>+-]{0,100}(?:\S{1,80}\)# ?)?|logged command:)(?:enable (?:secret|password) |(?:username|local-user) (?!and |or )[\w.@-]+ (?:privilege|secret|password|role) |(?:snmp|tacacs|radius|hwtacacs)-(?:server|agent) |crypto isakmp |(?:neighbor|peer) [\da-f.:]+ password |ip ospf |ntp(?:-service)? authentication-key|set (?:system|(?:service )?snmp|protocols|security|deviceconfig|mgt-config|network|shared) |set \S+ ENC |(?:set|ip \w+|ppp \w+|isis) (?:password|\w+secret) (?!to |for )\S+$|(?:pre-shared-key|key-string) |(?:standby|vrrp) (?:\d+ )?authentication )/;

/** A line that only a device's output has. */
const MARK =
  /^\s{0,100}(?:[\w@.()<[\]/:-]{1,80} ?[#>\]] ?(?:sh(?:ow?)?|dis(?:play)?|\/export)\b|(?:hostname|sysname) "?[\w.-]+"?$|(?:router (?:bgp|ospf)|line (?:vty|con\w*)) \d|interface [A-Za-z-]+ ?\d[\d/.:]*$|(?:system|snmp) \{|config (?:system|vpn|user|firewall|router|[a-z]+-controller) |(?:radius|tacacs) server \S+$|key chain \S+$|Building configuration|Community name ?:)/;

/** In a sentence, a keyword is followed by a secret only if the next word looks like one. */
const IN_A_SENTENCE = new RegExp(
  String.raw`(?<![\w/.-])((?:${PLAIN_KEYWORD}|my token|(?:enable|client|shared) secret|(?:api|access|secret|(?:tacacs|radius)\S*) (?:key|token)|snmp\S* community(?: read| write| string)?|(?:key|secret)(?= (?:[057-9]|ENC|cipher|plaintext) ))` +
    String.raw`(?: +(?:is|was|to|${ENCODING}))* +["'\x60]?)(?!${ALGORITHM}\b)([!#-&*-_a-~]*[\w!#$%&*+=@])(?![\w(])( R[OW]\b)?`,
  "gi",
);

const hideInSentence = (line: string, hide: Hide): string =>
  line.replace(IN_A_SENTENCE, (whole, lead: string, word: string, access = "") =>
    (access || looksRandom(word)) && !isDummyValue(word) && !/[=:]./.test(word.replace(/^-AQ==/, ""))
      ? lead + hide(word) + access
      : whole,
  );

/** Whether a line is a command, and neither a sentence nor code. A passphrase may itself be a sentence. */
function isSyntax(line: string, isKnown: boolean): boolean {
  const isCommandLike = /^\s*[a-z][\w-]*:? (?![=:(+*|<])/.test(line);
  if (COMMAND.test(line) || (isKnown && isCommandLike)) return true;
  if (!isKnown && (!isCommandLike || /^[^"]*(?:\w\(|[?:]$| = |^\w+ [\w ]+: )/.test(line))) return false;
  return !isProse(line.replace(/^\s/.test(line) ? /(?:password|secret|key).*/ : /".*"/, ""));
}

/**
 * The rules read only the start of a long line, to stay fast. If a secret reaches the cut, the rest of the line is
 * dropped.
 */
const RULE_CHARS = 2000;

function applyRules(line: string, rules: RegExp[], hide: Hide): string {
  const start = line.slice(0, RULE_CHARS);
  const hidden = hideMatches(start, rules, hide);
  return hidden !== start && hidden.endsWith("]") ? hidden : hidden + line.slice(RULE_CHARS);
}

/** `command` is given for text that is known to be a device's, and is empty if a prompt in it says which. */
export function hideInDeviceLines(lines: string[], hide: Hide, command: string | undefined): void {
  const isKnown = command !== undefined;
  const isDevice = isKnown || lines.some((line) => MARK.test(line.trimEnd()) || COMMAND.test(line));
  const rulesAround = contextRules(command ?? "");
  for (const [at, whole] of lines.entries()) {
    const line = whole.trimEnd();
    let hidden = line;
    if (isDevice) {
      const rules = [...(isSyntax(line, isKnown) ? RULES : []), ...SHOWN, ...rulesAround(line)];
      if (!FREE_TEXT.test(line)) hidden = applyRules(line, rules, hide);
    }
    lines[at] = (mentionsSecret(hidden) ? hideInSentence(hidden, hide) : hidden) + whole.slice(line.length);
  }
}
