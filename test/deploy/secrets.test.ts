import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { planSecrets } from "../../scripts/deploy/secrets.ts";
import { readDeploySettings } from "../../scripts/deploy/settings.ts";
import { scratchFolder } from "../support/server.ts";

const KEYS = { SIGNALBOX_MASTER_SECRET: "new", SIGNALBOX_OPERATOR_TOKEN: "key" };
const LIVE = { deployed: Object.keys(KEYS), isInUse: true };

test("a deployed key is replaced only when that is asked for", () => {
  const sent = (given, flags) => planSecrets(given, LIVE, flags).send;
  expect(sent(KEYS, {})).toEqual({});
  expect(sent({ SIGNALBOX_OPERATOR_TOKEN: "key" }, { prune: true })).toEqual({});
  expect(sent(KEYS, { rotateOperatorKey: true })).toEqual({ SIGNALBOX_OPERATOR_TOKEN: "key" });
  expect(() => sent(KEYS, { rotateMasterSecret: true })).toThrow("SIGNALBOX_MASTER_SECRET_PREVIOUS");
  expect(() => sent({ ...KEYS, SIGNALBOX_MASTER_SECRET_PREVIOUS: "old" }, {})).toThrow(
    "add --rotate-master-secret",
  );
  expect(sent({ ...KEYS, SIGNALBOX_MASTER_SECRET_PREVIOUS: "old" }, { rotateMasterSecret: true })).toEqual({
    SIGNALBOX_MASTER_SECRET: "new",
    SIGNALBOX_MASTER_SECRET_PREVIOUS: "old",
  });
});

test("no key is made up for a deployment that has had one", () => {
  expect(() => planSecrets({}, LIVE, {})).toThrow("Set SIGNALBOX_OPERATOR_TOKEN");
  expect(() => planSecrets({}, { deployed: [], isInUse: true }, {})).toThrow("The database has tenants");
});

test("a mistyped setting stops the deploy", () => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  writeFileSync(
    join(folder, "settings"),
    "SIGNALBOX_DATABASE_URL=postgres://a@b.neon.tech/c\nSIGNALBOX_MODLE_KEY=d",
  );
  expect(() => readDeploySettings(join(folder, "settings"))).toThrow("Correct the settings");
  expect(said).toHaveBeenCalledWith(expect.stringContaining("SIGNALBOX_MODLE_KEY is not a setting"));
});
