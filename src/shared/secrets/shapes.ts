// Secrets that can be told by their own shape, or by the few characters before them, in any text.

import { type Hide, hideMatches } from "./placeholder.ts";

const alone = (shape: string): RegExp => new RegExp(`()(${shape})`, "g");

/** Issuers mark their tokens with a prefix, so that a leak can be found. */
const PREFIXED = [
  String.raw`sb[a-z]_\w{20,}`,
  String.raw`sk-(?=[\w-]{0,60}[\dA-Z])[\w-]{16,}`,
  String.raw`[sr]k_(?:live|test)_\w{16,}`,
  String.raw`(?:gh[pousr]|github_pat|glsa|whsec|dop_v1)_\w{20,}`,
  String.raw`(?:hf|npm)_[A-Za-z\d]{30,}`,
  String.raw`(?:glpat|xox[abeprs]|xapp)-[\w-]{16,}`,
  String.raw`hv[sb]\.[\w-]{20,}`,
  String.raw`nbt_\w{8,}\.\w{20,}`,
  String.raw`(?:AKIA|ASIA)[A-Z\d]{16}\b`,
  String.raw`AIza[\w-]{35}`,
  String.raw`LUFRPT[\w+/=%]{16,}`,
  String.raw`eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,}`,
];

/** What the pages of a PDF, a terminal or a YAML block put between the lines of a key. */
const KEY_BODY = String.raw`(?:[\w+/=\s\\,:]|-(?!----))`;

const SHAPES = [
  new RegExp(
    String.raw`(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)*)((?=[\w+/])${KEY_BODY}{4,20000}?(?=-----END )|(?:[\w+/=]{20,}\s*)+)`,
    "g",
  ),
  alone(String.raw`(?<![\w-])(?:${PREFIXED.join("|")})`),
  // Password hashes as crypt writes them, and the ciphertext of Junos, Comware, VRP and PAN-OS.
  alone(String.raw`(?<![\w$])\$(?:\d{1,2}[aby]?|sha\d{1,3}|apr1|argon2i?d?|[chy])\$[^\s"';<]{6,}`),
  alone(String.raw`%\^%#\S{1,400}?%\^%#|%[@$]%[@$]\S{1,400}?%[@$]%[@$]|-AQ==[\w+/=]{4,}`),
  /(\b(?:Bearer|Basic|Token) )((?=[\w.~+/-]{0,200}[\d=])[\w.~+/=-]{16,})/g,
  /(:\/\/[^\s/:@]{0,100}:)((?![$<{%*])[^\s/]{1,200})(?=@[\w[])/g,
  /(hooks\.slack\.com\/services\/|\/open-apis\/bot\/v2\/hook\/)([\w/-]{20,})/g,
  /([?&](?:sig|X-Amz-Signature|X-Goog-Signature)=)([\w%+/=-]{16,})/g,
  /([?&]u=[^&\s]{1,100}&p=)([^&\s"']+)/g,
  /(\b(?:snmp(?:bulk)?(?:walk|get)\b[^\n]{0,200}? -c|sshpass -p) ?["']?|\bmysql(?:dump)?\b[^\n]{0,200}? -p["']?)((?![$<{])[^\s"']+)/g,
  /(<pre-shared-key>\s*<key>)([^<]+)/g,
  /(\bcurl\b[^\n]{0,300}? (?:-u|--user) ["']?[^\s:]{1,100}:)((?![$<{])[^\s"']+)/g,
  /(\b(?:IDENTIFIED BY|(?:USER|ROLE) \S{1,100} [A-Z ]{0,40}PASSWORD|SET PASSWORD FOR \S{1,100} =) ')((?![$<{%])[^'\n]+)/gi,
];

export const hideShapes = (text: string, hide: Hide): string => hideMatches(text, SHAPES, hide);
