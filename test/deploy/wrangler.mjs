// Stands in for wrangler. The "account" is a JSON file, which also records each call.
import { readFileSync, statSync, writeFileSync } from "node:fs";

const args = process.argv.slice(2);
const account = JSON.parse(readFileSync(process.env.ACCOUNT_FILE, "utf8"));
const flag = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const worker = flag("--config") && /^name = "(.*)"/m.exec(readFileSync(flag("--config"), "utf8"))[1];

function fail(message) {
  console.error(`✘ [ERROR] ${message}`);
  process.exitCode = 1;
}

function report(fields) {
  writeFileSync(process.env.WRANGLER_OUTPUT_FILE_PATH, `${JSON.stringify({ type: "deploy", ...fields })}\n`);
}

const COMMANDS = {
  "deploy --dry-run": () => report({ bundle_size: { raw_bytes: account.bundleBytes } }),
  "deploy --config"() {
    const file = flag("--secrets-file");
    if (file && statSync(file).mode & 0o077) return fail("Others can read the secrets");
    if (file) account.secrets = { ...account.secrets, ...JSON.parse(readFileSync(file, "utf8")) };
    account.changes.push(`deploy ${worker}`);
    report({ targets: file ? [account.url] : [] });
  },
  "secret list"() {
    if (account.isDown) return fail("Authentication error [code: 10000]");
    if (!account.secrets) return fail(`Worker "${worker}" not found.`);
    console.log(JSON.stringify(Object.keys(account.secrets).map((name) => ({ name }))));
  },
  "secret bulk"() {
    for (const name of Object.keys(JSON.parse(readFileSync(0, "utf8")))) delete account.secrets[name];
  },
  "r2 bucket"() {
    if (args[2] === "create") account.changes.push(`bucket ${args[3]}`);
    else if (!account.changes.includes(`bucket ${args[3]}`)) fail("No such bucket. [code: 10006]");
  },
};

COMMANDS[args.slice(0, 2).join(" ")]();
account.calls.push(args.join(" "));
writeFileSync(process.env.ACCOUNT_FILE, JSON.stringify(account));
