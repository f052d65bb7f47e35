// A server with no reasoning parser leaves a model's thinking in the answer, between tags.

const OPEN = "<think>";
const CLOSE = "</think>";

/** How far into a reply its first word is looked for. */
export const OPENING_CHARS = 200;

interface Parts {
  text: string;
  reasoning: string;
}

/**
 * The index of the first of these tags, or of a partial one at the end of the text. The text's length if there is none.
 */
export function startOfTag(text: string, tags: string[]): number {
  const starts = tags.map((tag) => {
    const whole = text.indexOf(tag);
    if (whole !== -1) return whole;
    const last = text.lastIndexOf(tag.charAt(0));
    return last !== -1 && tag.startsWith(text.slice(last)) ? last : text.length;
  });
  return Math.min(...starts);
}

/** Splits streamed text into reasoning and answer. Only a tag at the start counts; a later one is ordinary text. */
export function thinkTagReader(): { read(text: string): Parts; end(): Parts } {
  let state: "start" | "thinking" | "answering" = "start";
  let hasThought = false;
  let held = "";

  function take(length: number): string {
    const taken = held.slice(0, length);
    held = held.slice(length);
    return taken;
  }

  function read(more: string): Parts {
    held += more;
    let reasoning = "";
    while (state !== "answering") {
      if (state === "thinking") {
        reasoning += take(startOfTag(held, [CLOSE]));
        if (!held.startsWith(CLOSE)) return { text: "", reasoning };
        take(CLOSE.length);
        [state, hasThought] = ["start", true];
      }
      const start = held.trimStart();
      if (start.startsWith(OPEN)) [state, held] = ["thinking", start.slice(OPEN.length)];
      else if (OPEN.startsWith(start) && held.length < OPENING_CHARS) return { text: "", reasoning };
      else [state, held] = ["answering", hasThought ? start : held];
    }
    return { text: take(held.length), reasoning };
  }

  return {
    read,
    end: () => (state === "thinking" ? { text: "", reasoning: held } : { text: held, reasoning: "" }),
  };
}

/** Some templates put the opening tag in the prompt, so the reply has only the closing one. */
export function thinkingBeforeLoneTag(text: string): Parts | undefined {
  const at = text.indexOf(CLOSE);
  const [before, after] = [text.slice(0, Math.max(at, 0)), text.slice(at + CLOSE.length)];
  // With a space before it and no new line after, it is a word in a sentence.
  const isWord = before.endsWith(" ") && !/^\r?\n/.test(after);
  if (at === -1 || isWord || before.includes(OPEN) || isQuoted(before)) return undefined;
  return { reasoning: before.trim(), text: after.trimStart() };
}

/** Whether Markdown that ends here ends inside code or a quotation. */
export function isQuoted(markdown: string): boolean {
  const parts = markdown.split(/```|~~~/);
  const line = parts.at(-1)?.split("\n").at(-1) ?? "";
  return parts.length % 2 === 0 || line.split("`").length % 2 === 0 || /^( *>| {4}|\t)/.test(line);
}
