import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { failure, newOwner, writeFiles } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";

test("code prints its whole output, and its files and scripts are saved with their warnings", async () => {
  const user = await newOwner();
  const code = 'for n in "abc": open(n + ".txt", "w").write(n)\nprint("x" * 40000)';
  expect(await user.run([`/python ${code}`])).toMatchObject({ code: 0, stdout: `${"x".repeat(40_000)}\n` });
  expect(readdirSync(join(user.home, "exports/outputs"))).toEqual(["a.txt", "b.txt", "c.txt"]);
  expect(await user.run(['/python print("so far"); 1 / 0'])).toMatchObject({
    ...failure(1, "ZeroDivisionError"),
    stdout: "so far\n",
  });

  const backup = { name: "backup.sh", code: "#!/bin/bash\necho 192.0.2.77\n" };
  const ask = ["-a", "devops", script(call("export_script", backup), "Here it is.")];
  expect((await user.run(ask)).stderr).toMatch(/Saved exports\/scripts\/backup.sh\nWarning: .*192\.0\.2\.77/);
  expect(readFileSync(join(user.home, "exports/scripts/backup.sh"), "utf8")).toBe(backup.code);

  writeFiles(user.home, { "taken/exports": "a file, not a folder" });
  expect(await user.run(ask, { cwd: join(user.home, "taken") })).toMatchObject(failure(1, "files get"));
});
