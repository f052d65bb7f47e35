// A device's shell, for sshd.ts. It refuses to turn paging off, and pages as VRP does.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

const PAGE_LINES = 5;

const { DEVICE } = process.env;
const pathOf = (name) => `outputs/${DEVICE}/${name.replaceAll("/", "_")}`;
const read = (name) => (name && existsSync(pathOf(name)) ? readFileSync(pathOf(name), "utf8") : undefined);
const show = (text) => process.stdout.write(text);

const keys = (async function* () {
  for await (const text of process.stdin.setRawMode(true).setEncoding("utf8")) yield* text;
  process.exit();
})();

async function ask(question) {
  show(question);
  let line = "";
  for (let key = (await keys.next()).value; !/[\r\n]/.test(key); key = (await keys.next()).value) line += key;
  show(`${line}\n`);
  appendFileSync("asked", `${DEVICE}: ${line}\n`);
  return line;
}

if (read("greeting") && (await ask(read("greeting"))) !== "N") process.exit(1);
// Some devices draw their first prompt twice.
show(read("prompt"));
await delay(100);
show("\n");
for (;;) {
  const command = await ask(read("prompt"));
  const output = read(command) ?? "Error: Unrecognized command found at '^' position.";
  if (command === "enable") await ask(output);
  for (const [at, line] of output.split("\n").entries()) {
    if (line === "hang up") process.exit();
    if (at > 0 && at % PAGE_LINES === 0) {
      show("  ---- More ----");
      if ((await keys.next()).value !== " ") break;
      show(`\x1b[16D${" ".repeat(16)}\x1b[16D`);
    }
    show(`${line}\n`);
  }
}
