// The built-in parsers as a server has them, to run in the test's own process.
import { parseOutputs } from "../../../src/modules/network/sandbox/textfsm/parse-outputs.ts";

export async function loadBuiltIn(tenant) {
  const { items } = await tenant.ok("GET", "/parsers");
  const parsers = await Promise.all(
    items.filter(({ origin }) => origin === "builtin").map(({ id }) => tenant.ok("GET", `/parsers/${id}`)),
  );
  return { parsers, parse: (output) => parseOutputs(parsers, [output])[0] };
}
