import { isPlainObject, mapValues, uniq } from "es-toolkit";
import { HIDDEN } from "../../shared/secrets/placeholder.ts";
import { decoderFor } from "./bytes.ts";

/** A shorter secret is a placeholder, such as "ollama", and hiding it would garble ordinary text. */
const SHORTEST_SECRET = 8;

/** Twelve bytes, so that the base64 around it still decodes. */
const HIDDEN_IN_BASE64 = btoa(` ${HIDDEN} `);

type Spelling = [secret: string, placeholder: string];

/** Inside an encoded file a secret can start at three places in a group of bytes. Its whole groups are looked for. */
function inBase64(secret: string): string[] {
  const bytes = String.fromCharCode(...new TextEncoder().encode(secret));
  return [0, 1, 2].map((start) => btoa(bytes.slice(start, bytes.length - ((bytes.length - start) % 3))));
}

function spellingsOf(secret: string): Spelling[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  const plain = uniq([secret, inJson, inJson.replaceAll("/", "\\/"), encodeURIComponent(secret)]);
  return [
    ...plain.map((text): Spelling => [text, HIDDEN]),
    ...inBase64(secret).map((text): Spelling => [text, HIDDEN_IN_BASE64]),
  ];
}

/** How much of the end of `text` could be the start of a secret that the next piece finishes. */
function unfinished(text: string, secret: string): number {
  const first = secret.charAt(0);
  for (
    let at = text.indexOf(first, text.length - secret.length + 1);
    at !== -1;
    at = text.indexOf(first, at + 1)
  ) {
    if (secret.startsWith(text.slice(at))) return text.length - at;
  }
  return 0;
}

const allSpellings = (secrets: string[]): Spelling[] =>
  uniq(secrets)
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .flatMap(spellingsOf)
    // Basic credentials are base64 that holds the password, and must go whole.
    .sort(([a], [b]) => b.length - a.length);

export function secretHider(secrets: string[]): (text: string) => string {
  const spellings = allSpellings(secrets);
  return (text) =>
    spellings.reduce((rest, [secret, placeholder]) => rest.replaceAll(secret, placeholder), text);
}

/** Applies `hide` to every string in the data. A list with no secret is not copied, since it may be large. */
export function withoutSecrets<T>(data: T, hide: (text: string) => string): T {
  if (typeof data === "string") return hide(data) as T;
  if (isPlainObject(data)) return mapValues(data, (value) => withoutSecrets(value, hide)) as T;
  if (!Array.isArray(data)) return data;
  const items = data.map((item) => withoutSecrets(item, hide));
  return items.every((item, at) => item === data[at]) ? data : (items as T);
}

/** The response as UTF-8 text with the secrets taken out, since servers quote a key that they refuse. */
export function hidingSecrets(response: Response, secrets: string[]): Response {
  const spellings = allSpellings(secrets);
  if (spellings.length === 0) return response;
  const hide = secretHider(secrets);

  const [decoder, encoder] = [decoderFor(response), new TextEncoder()];
  let waiting = "";
  const filter = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, out) {
      const text = hide(waiting + decoder.decode(bytes, { stream: true }));
      const safe = text.length - Math.max(...spellings.map(([secret]) => unfinished(text, secret)));
      waiting = text.slice(safe);
      out.enqueue(encoder.encode(text.slice(0, safe)));
    },
    flush: (out) => out.enqueue(encoder.encode(waiting + decoder.decode())),
  });
  const headers = new Headers(
    [...response.headers].map(([name, value]) => [name, hide(value)] as [string, string]),
  );
  const type = headers.get("content-type");
  if (type) headers.set("content-type", type.replace(/charset=[^;]*/i, "charset=utf-8"));
  return new Response(response.body?.pipeThrough(filter), { status: response.status, headers });
}
