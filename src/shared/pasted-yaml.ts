const FENCE = /^[^\S\n]*(`{3,}|~{3,})[^\S\n]*[\w-]*[^\S\n]*$/;

/** What a web page or a word processor puts where a space was. */
const OTHER_SPACES = /[\u00a0\u2002-\u200a\u202f]/g;

/**
 * Spaces that are part of YAML's syntax: in an indent, or after a dash or a colon. Those inside a value may be
 * intended.
 */
const IN_STRUCTURE = /^(?:[^\S\n]|-(?=\s))+|[:,{[][^\S\n]+|(?<=\S)[^\S\n]+(?=[#}\]]|$)/gm;

const indentOf = (line = ""): number => line.search(/\S/);

/**
 * Undoes the damage of pasting YAML from a chat, a wiki or an email: code fences and unusual spaces. Line numbers are
 * kept.
 */
export function unpasted(text: string): string {
  const lines = text.replace(/^\ufeff/, "").split("\n");
  const [first, last] = [lines.findIndex((line) => line.trim()), lines.findLastIndex((line) => line.trim())];
  const isFenced = FENCE.test(lines[first] ?? "");
  // A fence at the end alone may close one inside a block of markdown, which is indented.
  const isClosed = FENCE.test(lines[last] ?? "") && indentOf(lines[last]) <= indentOf(lines[first]);
  if (isFenced) lines[first] = "";
  if (isClosed) lines[last] = "";
  const yaml = lines.join("\n");
  // With no ordinary space left, the source must have converted all of them, including those inside values.
  if (!yaml.includes(" ")) return yaml.replace(OTHER_SPACES, " ");
  return yaml.replace(IN_STRUCTURE, (spaces) => spaces.replace(OTHER_SPACES, " "));
}

function pasteMark(yaml: string): string | undefined {
  if (/^(```|~~~)/m.test(yaml))
    return "It has a code fence with other text around it. Give only what is inside the fence.";
  if (/^\s*(ya?ml|copy( code)?)\s*\n/i.test(yaml))
    return "It starts with a code block's caption. Remove that.";
  if (/[:-] +[“‘]/.test(yaml)) return "It has curly quotes, which YAML does not take for quotes.";
  return /^ *[\w-]+：/m.test(yaml)
    ? "It has a full-width colon (：) where YAML needs a colon and a space."
    : undefined;
}

/** The parser's message, plus the likely copy-and-paste mistake behind it. */
export const yamlProblem = (yaml: string, message: string): string =>
  ["The YAML is not valid:", `${message.replace(/\.$/, "")}.`, pasteMark(yaml)].filter(Boolean).join(" ");
