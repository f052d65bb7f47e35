// Adding packages by name: from the terminal, and by the server for the web page.

import { afterAll, beforeAll, expect, test } from "vitest";
import { failure, newOwner, newUser, writeFiles } from "../cli/support.ts";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  messageBox,
  openApp,
  openAs,
  submitDialog,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { newMember, newTenant } from "../support/tenant.ts";
import { add, ELF, packagesOf, startIndex, wheel } from "./wheels.ts";

const LIB = wheel("lib-1.0");
const INHOUSE = wheel("inhouse-0.1", { requires: ["lib"] });

const index = await startIndex([
  LIB,
  wheel("app-1.0", { requires: ["lib"] }),
  wheel("frame-1.0", { requires: ["lib", "matrix"] }),
  wheel("matrix-1.0", {
    tag: "cp314-cp314-linux_x86_64",
    files: { "matrix/__init__.py": "import matrix._c", "matrix/_c.so": ELF },
  }),
]);
afterAll(index.close);

test("the terminal adds by name or by wheel, lists and removes", async () => {
  const user = await newOwner();
  const python = (...args) => user.run(["python", ...args], { env: { PIP_INDEX_URL: `${index.url}/html` } });
  writeFiles(user.home, { [INHOUSE.filename]: INHOUSE.bytes });

  expect(await python("add", "app", "frame")).toMatchObject(
    failure(1, "matrix 1.0, which frame needs, has native code"),
  );
  expect(await python("add", INHOUSE.filename, "--no-index")).toMatchObject(failure(1, "lib is missing"));
  expect(await python("add", INHOUSE.filename, "--sha256", LIB.sha256)).toMatchObject(failure(1, "SHA-256"));
  expect(await python("add", "app", "--index-url", `${index.url}/json/none`)).toMatchObject(
    failure(1, "no package named app"),
  );
  expect(await python("add", "gone-1-py3-none-any.whl")).toMatchObject(failure(2, "cannot be read"));
  expect((await python("list")).stdout).toContain("No Python packages");

  expect((await python("add", "App", INHOUSE.filename)).stdout).toMatch(/app 1.0.*inhouse 0.1.*lib 1.0/s);
  expect((await python("list")).stdout).toMatch(new RegExp(`lib +1.0 +lib +app, inhouse +${LIB.sha256}`));
  expect((await user.run(["/python import app, lib; print(lib.VERSION)"])).stdout).toBe("1.0\n");
  expect((await python("add", "app")).stdout).toContain("already");
  expect((await python("remove", "app")).stdout).toBe("Removed app 1.0.\n");
  expect((await python("remove", "inhouse")).stdout).toBe("Removed inhouse 0.1.\nRemoved lib 1.0.\n");
});

test("a member is refused before anything is downloaded", async () => {
  const { url, key } = await newMember(await newTenant());
  const asked = index.requests.length;
  const member = newUser({ SIGNALBOX_URL: url, SIGNALBOX_TOKEN: key, PIP_INDEX_URL: `${index.url}/json` });
  expect(await member.run(["python", "add", "app"])).toMatchObject(failure(4, "admin"));
  expect(index.requests).toHaveLength(asked);
});

describeInBrowser("the Python page", () => {
  let server;
  beforeAll(async () => {
    server = await startServer({ env: { SIGNALBOX_PYTHON_INDEX_URL: `${index.url}/json` } });
  });
  afterAll(() => server.dispose());

  test("an admin adds by name, uploads and removes", async () => {
    const tenant = await newTenant({}, server);
    const page = await openApp(tenant);
    await page.goto(`${server.url}/app/settings/python`);
    await submitDialog(page, "Add packages", "Add", { Packages: "frame" });
    await page.getByText(/matrix 1.0, which frame needs, has native code/).waitFor();
    await button(page, "Cancel").click();
    await submitDialog(page, "Add packages", "Add", { Packages: "app >= 1, < 2 lib" });
    await page.getByText(LIB.sha256).waitFor();

    const pick = (name, bytes) =>
      page
        .locator("input[type=file]")
        .setInputFiles({ name, mimeType: "application/zip", buffer: Buffer.from(bytes) });
    await pick(INHOUSE.filename, "no zip");
    await page.getByText(/not a zip file/).waitFor();
    await pick(INHOUSE.filename, INHOUSE.bytes);
    await page.getByText("needed by app, inhouse").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await submitDialog(page, "Remove app", "Remove");
    await expect.poll(() => packagesOf(tenant)).toEqual(["inhouse 0.1", "lib 1.0"]);
  });

  test("a member sees the list, and no way to change it", async () => {
    const tenant = await newTenant();
    await add(tenant, LIB);
    const page = await openAs(await newMember(tenant));
    await messageBox(page).waitFor();
    await page.goto(`${tenant.url}/app/settings/python`);
    await page.getByText(LIB.sha256).waitFor();
    expect(await page.getByRole("button", { name: /Add packages|Upload|Remove/ }).count()).toBe(0);
  });
});
