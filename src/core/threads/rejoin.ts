// When a thread's object restarts, its run goes on and its streams break. The worker still has the client's
// connection, so it opens the stream again where it broke, and the client reads on.
import { Buffer } from "node:buffer";

/** A stream that breaks more often than this may itself be causing the restarts. */
const MAX_REJOINS = 10;

type Body = ReadableStream<Uint8Array>;

interface Source {
  /** How many of the bytes so far can be passed on, because another stream could follow them. */
  wholeBytes(chunk: Buffer, before: Buffer | undefined): number;
  /** Called with all bytes that are passed on to the client. */
  onPassed?(bytes: Buffer): void;
  /** Gives the rest, if there is any. */
  reopen(): Promise<Body> | undefined;
}

function rejoining(first: Body, { wholeBytes, onPassed, reopen }: Source): Body {
  let reader = first.getReader();
  let held: Buffer[] = [];
  let rejoins = 0;

  /** The next bytes, or nothing at the end. */
  async function read(): Promise<Uint8Array | undefined> {
    for (;;) {
      try {
        return (await reader.read()).value;
      } catch (error) {
        if (rejoins++ === MAX_REJOINS) throw error;
        held = [];
        const rest = await reopen();
        if (!rest) return undefined;
        reader = rest.getReader();
      }
    }
  }

  return new ReadableStream({
    async pull(out) {
      for (let bytes = await read(); bytes; bytes = await read()) {
        const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
        const length = wholeBytes(chunk, held.at(-1));
        if (length === 0) {
          held.push(chunk);
          continue;
        }
        const whole = Buffer.concat([...held, chunk.subarray(0, length)]);
        held = length < chunk.length ? [chunk.subarray(length)] : [];
        onPassed?.(whole);
        return out.enqueue(whole);
      }
      for (const chunk of held) out.enqueue(chunk);
      out.close();
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

const NEWLINE = 10;

/** For a JSON value that follows any number of newlines. `reopen` gives it from its start. */
export const rejoiningJson = (first: Body, reopen: () => Promise<Body>): Body =>
  rejoining(first, {
    wholeBytes: (chunk, before) => (!before && chunk.every((byte) => byte === NEWLINE) ? chunk.length : 0),
    reopen,
  });

const ID_LINE = "\nid: ";

/** For server-sent events. `reopen` is given the id of the last one that the client has. */
export function rejoiningEvents(first: Body, reopen: (lastId: string | undefined) => Promise<Body>): Body {
  let lastId: string | undefined;
  let hasEnded = false;
  return rejoining(first, {
    wholeBytes(chunk, before) {
      const blankLine = chunk.lastIndexOf("\n\n");
      if (blankLine >= 0) return blankLine + 2;
      return chunk[0] === NEWLINE && before?.at(-1) === NEWLINE ? 1 : 0;
    },
    onPassed(frames) {
      const at = frames.lastIndexOf(ID_LINE) + ID_LINE.length;
      if (at >= ID_LINE.length) lastId = frames.toString("utf8", at, frames.indexOf(NEWLINE, at));
      hasEnded ||= frames.includes("event: end\n");
    },
    reopen: () => (hasEnded ? undefined : reopen(lastId)),
  });
}
