const FENCE = /^[^\S\n]*(`{3,}|~{3,})[^\S\n]*[\w-]*[^\S\n]*$/;

/** What a web page or a word processor puts where a space was. */
const OTHER_SPACES = /[\u00a0\u2002-\u200a\u202f]/g;

/** Those in a line's indent, and after its dashes or a colon. Inside a value they may be meant. */
const IN_STRUCTURE = /^(?:[^\S\n]|-(?=\s))+|[:,{[][^\S\n]+|(?<=\S)[^\S\n]+(?=[#}\]]|$)/gm;

const indentOf = (line = ""): number => line.search(/\S/);

/** YAML as it was before it was copied from a chat, a wiki or a mail. Its lines keep their numbers. */
export function unpasted(text: string): string {
  const lines = text.replace(/^\ufeff/, "").split("\n");
  const [first, last] = [lines.findIndex((line) => line.trim()), lines.findLastIndex((line) => line.trim())];
  const isFenced = FENCE.test(lines[first] ?? "");
  // A fence at the end alone may close one inside a block of markdown, which is indented.
  const isClosed = FENCE.test(lines[last] ?? "") && indentOf(lines[last]) <= indentOf(lines[first]);
  if (isFenced) lines[first] = "";
  if (isClosed) lines[last] = "";
  const yaml = lines.join("\n");
  // A page that kept no ordinary space changed those inside values too.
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

/** The parser's message, and its likely cause where the parser cannot name that. */
export const yamlProblem = (yaml: string, message: string): string =>
  ["The YAML is not valid:", `${message.replace(/\.$/, "")}.`, pasteMark(yaml)].filter(Boolean).join(" ");
