import { expect, test } from "vitest";
import { assembleCli } from "../../src/cli/main.ts";

const modules = Object.values(import.meta.glob("../../src/modules/*/cli/index.ts", { eager: true }));
const { program } = assembleCli(modules.flatMap(Object.values));

function shadowed(command, above) {
  const own = command.options.flatMap(({ long, short }) => [long, short]).filter(Boolean);
  return [
    ...own.filter((flag) => above.includes(flag)).map((flag) => `${command.name()} ${flag}`),
    ...command.commands.flatMap((inner) => shadowed(inner, [...above, ...own])),
  ];
}

// The outer command would take the value, and `--url` says where the API key is sent. `serve` reads the global one.
test("no command has an option that a command above it has", () => {
  expect(shadowed(program, [])).toEqual(["serve --data"]);
});
