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

/** `gi0/1`, `ethernet 1/1-4` or `ge-0/0/*`. A file's name may have spaces for the slashes. */
const PORT = /(?<= )\d*[a-z][a-z-]* ?[\d.*][\w/.:,*-]*(?: \d+)*(?= |$)/;

/** Spells out a command if it is short for `full`, in which `*` stands for any one word, and `PORT` for a port. */
export function spellAs(command: string, full: string): string | undefined {
  const port = full.includes("PORT") ? PORT.exec(command)?.[0] : undefined;
  const typed = (port ? command.replace(PORT, "PORT") : command).split(" ");
  const words = full.split(" ").map((word, index) => (word === "*" ? (typed[index] ?? word) : word));
  const fits =
    typed.length === words.length && words.every((word, index) => shortens(typed[index] ?? "", word));
  return fits ? words.join(" ").replace("PORT", port ?? "") : undefined;
}

const LISTS_INTERFACES =
  /^(?:show|display) interfaces?(?: (?:brief|description|detail|extensive|status|terse))?$/;

/** For a command in full that asks about one port: that port, and the command that lists them all in the same way. */
export function portCommand(command: string): { port: string; listing: string } | undefined {
  const port = PORT.exec(command)?.[0];
  const listing = command.replace(` ${port}`, "");
  return port && LISTS_INTERFACES.test(listing) ? { port, listing } : undefined;
}
