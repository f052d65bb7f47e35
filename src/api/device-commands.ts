/** A command as typed or as a file is named, in lower case with single spaces and no paging switch. */
export function normalCommand(written: string): string {
  const command = written
    .trim()
    .toLowerCase()
    .replace(/\.(txt|log|raw)$/, "");
  const separator = /^(sh(ow?)?|dis(play)?)-/.test(command) ? /[\s_-]+/ : /\s/.test(command) ? /\s+/ : /_+/;
  return command
    .split(separator)
    .join(" ")
    .replace(/ ?\|? ?\bno[- ]more$/, "")
    .trim();
}

/** People type `interfaces` on the platforms that say `interface`, too. */
export const shortens = (typed: string, word: string): boolean =>
  word.startsWith(typed) || typed === `${word}s`;

/** Spells out a command if it is short for `full`, in which `*` stands for any one word. */
export function spellAs(command: string, full: string): string | undefined {
  const typed = command.split(" ");
  const words = full.split(" ").map((word, index) => (word === "*" ? (typed[index] ?? word) : word));
  const fits =
    typed.length === words.length && words.every((word, index) => shortens(typed[index] ?? "", word));
  return fits ? words.join(" ") : undefined;
}
