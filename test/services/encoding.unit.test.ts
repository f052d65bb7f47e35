import { expect, test } from "vitest";
import { readText } from "../../src/core/platform/bytes.ts";
import { encodeBody } from "../../src/modules/services/server/encode.ts";

const FORM = "application/x-www-form-urlencoded";

test.each([`${FORM}; charset=utf-8`, FORM.toUpperCase()])("a body described as %s is a form", (type) =>
  expect(encodeBody({ m: { a: 1 } }, type, { m: { kind: "brackets" } })).toEqual({
    headers: { "content-type": FORM },
    body: "m%5Ba%5D=1",
  }),
);

test.each(["latin1", '"latin1"', "'latin1'"])("a reply is decoded by charset=%s", async (charset) => {
  const headers = { "content-type": `text/plain; charset=${charset}` };
  expect(await readText(new Response(Buffer.from("Zürich", "latin1"), { headers }), 100)).toBe("Zürich");
});
