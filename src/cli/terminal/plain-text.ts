// Text from a model, a tool or another user must not be able to drive the terminal.

const CSI = String.raw`(?:\x1b\[|\x9b)[0-?]*[ -/]*`;

/**
 * OSC, DCS and other string sequences. A line break is taken to end one, so that it cannot hide the rest of an
 * answer.
 */
const STRING = String.raw`(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\n]{0,2000}`;

const SHORT = String.raw`\x1b[ -/]*`;

/** Direction overrides can make a line read as something else. */
const REORDERING = String.raw`\u202a-\u202e\u2066-\u2069`;

const CONTROL = String.raw`[\x00-\x08\x0b-\x1f\x7f-\x9f${REORDERING}]`;

const UNWANTED = new RegExp(`${CSI}[@-~]|${STRING}|${SHORT}[0-~]|${CONTROL}`, "g");
const UNFINISHED = new RegExp(String.raw`(?:${CSI}|${STRING}|${SHORT}|[\ud800-\udbff])$`);
const CONTROLS = new RegExp(CONTROL, "g");
const RAW_IN_JSON = new RegExp(String.raw`[\x7f-\x9f${REORDERING}]`, "g");

/** Removes escape sequences and every control character but tab and line feed. */
export const plainText = (text: string): string => text.replace(UNWANTED, "");

export const oneLine = (text: string): string => plainText(text).replace(/\s*[\n\t]\s*/g, " ");

/** `plainText` for a stream. It holds back the start of a sequence until the rest has come. */
export function plainTextStream(): (chunk: string) => string {
  let unfinished = "";
  return (chunk) => {
    const text = unfinished + chunk;
    unfinished = UNFINISHED.exec(text)?.[0] ?? "";
    return plainText(text.slice(0, text.length - unfinished.length));
  };
}

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Spells out what `plainText` would remove, for text of which an approver must see every character. */
export const escapeControls = (text: string): string =>
  text.replaceAll("\r", "\\r").replace(CONTROLS, escaped);

/** JSON that loses nothing and is safe to print: `JSON.stringify` leaves some controls as they are. */
export const plainJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(RAW_IN_JSON, escaped);
