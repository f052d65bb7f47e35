export type CharTest = (code: number) => boolean;

const among =
  (pattern: RegExp): CharTest =>
  (code) =>
    pattern.test(String.fromCodePoint(code));

const isWhiteSpace = among(/\p{White_Space}/u);

const UNICODE: Record<string, CharTest> = {
  d: among(/\p{Nd}/u),
  w: among(/[\p{L}\p{N}_]/u),
  // Python counts the four ASCII separators as space.
  s: (code) => isWhiteSpace(code) || (code >= 0x1c && code <= 0x1f),
};

const ASCII: Record<string, CharTest> = { d: among(/\d/), w: among(/\w/), s: among(/[ \t-\r]/) };

export const not =
  (test: CharTest): CharTest =>
  (code) =>
    !test(code);

/** What `\d`, `\w`, `\s` or one of their capitals stands for. */
export function category(letter: string, isAscii: boolean): CharTest | undefined {
  const test = (isAscii ? ASCII : UNICODE)[letter.toLowerCase()];
  return test && letter < "a" ? not(test) : test;
}

export function inEitherCase(test: CharTest, isAscii: boolean): CharTest {
  return (code) => {
    if (isAscii && code > 127) return test(code);
    const char = String.fromCodePoint(code);
    return [char, char.toLowerCase(), char.toUpperCase()].some(
      (form) => form.length === char.length && test(form.codePointAt(0) ?? code),
    );
  };
}

/** Remembers the answers for ASCII, which is nearly all that devices print. */
export function withAsciiCache(test: CharTest): CharTest {
  const known = new Int8Array(128);
  return (code) => {
    if (code > 127) return test(code);
    known[code] ||= test(code) ? 1 : -1;
    return known[code] === 1;
  };
}
