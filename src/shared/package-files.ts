export const SKILL_FILE = "SKILL.md";

export type PackageFiles = Record<string, string>;

export const TEXT_FILE = /\.(md|markdown|txt)$/i;

/** Text that an agent reads on demand. A README and a licence are for people. */
export const isReference = (path: string): boolean =>
  TEXT_FILE.test(path) && !/(^|\/)(PROMPT|SKILL|README|LICEN[CS]E|CHANGELOG)\.\w+$/i.test(path);
