// The one place that knows what a secret looks like. Text from outside passes through here as it comes in.

import { isEqual } from "es-toolkit";
import { hideAssignments } from "./assignments.ts";
import { hideInDeviceLines } from "./device.ts";
import { mapEmbeddedJson, mapJsonStrings } from "./embedded-json.ts";
import { type Hiding, hideInValue, type Place, SENSITIVE_PATH } from "./fields.ts";
import { mentionsSecret } from "./names.ts";
import { HIDDEN, type Hide, isPlaceholder } from "./placeholder.ts";
import { hideShapes } from "./shapes.ts";
import { hideInTables } from "./tables.ts";
import { hideInDiffs } from "./unified-diff.ts";
import { hideInYaml } from "./yaml.ts";

/** Device syntax that holds a secret without any of the words that `mentionsSecret` looks for. */
const UNNAMED = /snmp|cipher|ENC |ipsec|rmon|pmk|cak |mgmt-user|security model/i;

function hideInLines(text: string, hide: Hide, command?: string): string {
  if (command === undefined && !mentionsSecret(text) && !UNNAMED.test(text)) return hideShapes(text, hide);
  const lines = text.split("\n");
  hideInYaml(lines, hide);
  hideInTables(lines, hide);
  hideInDeviceLines(lines, hide, command);
  // Shapes go first, since a long token can hold what reads like an assignment.
  return hideShapes(lines.join("\n"), hide).replace(/.+/g, (line) => hideAssignments(line, hide));
}

const hide: Hide = (secret) => (isPlaceholder(secret) ? secret : HIDDEN);

/** A private key has many lines, and a diff must keep their number. */
const hideEachLine: Hide = (secret) => secret.replace(/\S.*/g, hide);

/** Keeps a text's lines, and its spelling everywhere but in its secrets. */
export const hideInFile = (text: string, place: Place = { address: "" }): string =>
  hideInLines(
    mapJsonStrings(text, (data) => hideInValue(data, "", place, hiding)),
    hideEachLine,
  );

const hiding: Hiding = {
  hide,
  inText(text, outer) {
    // A command such as `curl` has its URL before its body, so look for a known path at the start.
    const place: Place = { address: SENSITIVE_PATH.exec(text.slice(0, 300))?.[0] ?? outer.address };
    const inData = (data: unknown): unknown => hideInValue(data, "", place, hiding);
    const inFile = (file: string): string => hideInFile(file, place);
    return mapEmbeddedJson(hideInDiffs(text, inFile, hide), inData, (between) => hideInLines(between, hide));
  },
};

/** `address` is where the text was read from or is sent to, if that is known. */
export const hideInText = (text: string, address = ""): string => hiding.inText(text, { address });

/** For anything that JSON can hold. Only strings, and numbers that are passwords, change. */
export const hideInData = <Data>(data: Data, address = ""): Data =>
  hideInValue(data, "", { address }, hiding) as Data;

interface Capture {
  /** The command that printed the text, if no prompt in it says so. */
  command?: string;
  /** Puts `[redacted:…]` in each secret's place, so that captures can be compared. */
  fingerprint?(secret: string): string;
}

/** For text that is known to be a device's, on any platform. */
export const hideInDeviceOutput = (text: string, { command = "", fingerprint }: Capture = {}): string =>
  hideInLines(
    text,
    (secret) => (fingerprint && !isPlaceholder(secret) ? `[redacted:${fingerprint(secret)}]` : hide(secret)),
    command,
  );

export { holdsPlaceholder } from "./placeholder.ts";

/** Redacts a URL's query values, after decoding them. A URL with no secret is returned unchanged. */
export function hideInUrl(address: string): string {
  const url = new URL(address);
  const params = [...url.searchParams];
  const beside = Object.fromEntries(params);
  const hidden = params.map(([name, value]) => [
    name,
    String(hideInData({ ...beside, [name]: value })[name]),
  ]);
  if (isEqual(hidden, params)) return address;
  url.search = String(new URLSearchParams(hidden)).replaceAll(encodeURIComponent(HIDDEN), HIDDEN);
  return url.href;
}
