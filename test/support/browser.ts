import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { FLAGS, findChromium, HOW_TO_GET_ONE } from "../../scripts/harness/chromium.ts";
import { PASSWORD } from "./tenant.ts";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

let browser;

/** A suite with a browser. Without one it is left out, except in CI, where that would hide failures. */
export function describeInBrowser(name, define, { mayBeShell = true } = {}) {
  const executablePath = findChromium({ mayBeShell });
  const isLeftOut = !executablePath && process.env.CI !== "true";
  if (isLeftOut) process.stderr.write(`Left out the browser tests of ${name}: ${HOW_TO_GET_ONE}\n`);
  describe.skipIf(isLeftOut)(name, () => {
    beforeAll(async () => {
      if (!executablePath) throw new Error(`CI needs a browser, and ${HOW_TO_GET_ONE}`);
      browser = await chromium.launch({ executablePath, args: FLAGS });
    });
    afterAll(() => browser?.close());
    define();
  });
}

/** What a page asks before anyone is signed in, or as nobody in particular. */
const UNSCOPED = /^\/(app|auth|shared|operator)\/|^\/(me|health|openapi.json)$/;

const lacksScope = (request) =>
  ["fetch", "xhr"].includes(request.resourceType()) &&
  !UNSCOPED.test(new URL(request.url()).pathname) &&
  !request.headers()["x-page-scope"];

/** A page in a fresh profile. Its test fails on an uncaught error, a CSP violation, or a request that goes outside (except to `visits`) or names no team. */
export async function newPage(url, { visits = [], ...options } = {}) {
  const context = await browser.newContext({
    baseURL: url,
    locale: "en-US",
    reducedMotion: "reduce",
    // Sign-ups and wrong passwords are counted by address.
    extraHTTPHeaders: { "cf-connecting-ip": randomUUID() },
    ...options,
  });
  const faults = [];
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
  page.on(
    "request",
    (request) =>
      [url, "blob:", ...visits].some((own) => request.url().startsWith(own)) || faults.push(request.url()),
  );
  page.on("request", (request) => lacksScope(request) && faults.push(`No team is named: ${request.url()}`));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return page;
}

export async function signInByLink(page, tenant) {
  await page.goto((await tenant.ok("POST", "/auth/links")).url);
  await page.getByRole("textbox").waitFor();
}

/** The app, signed in as the tenant's owner. */
export async function openApp(tenant, options) {
  const page = await newPage(tenant.url, options);
  await signInByLink(page, tenant);
  return page;
}

/** The app, signed in as a member from `newMember`. */
export async function openAs({ url, email }, options) {
  const page = await newPage(url, options);
  await page.goto("/app/");
  await fill(page, { Email: email, Password: PASSWORD });
  await button(page, "Sign in").click();
  return page;
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const link = (scope, name) => scope.getByRole("link", { name, exact: true });

export const messageBox = (page) => page.getByRole("textbox", { name: "Message", exact: true });

export const answers = (page) => page.getByRole("article", { name: "Answer" });

export const threadIdOf = (page) => /threads\/([\w-]+)/.exec(page.url())?.[1];

/** Waits on a locator's texts: `await expectTexts(rows).toEqual([...])`. */
export const expectTexts = (locator) => expect.poll(() => locator.allInnerTexts());

export async function send(page, text) {
  await messageBox(page).fill(text);
  await button(page, "Send").click();
}

/** Sends a message and waits until its run has ended. */
export async function chat(page, text) {
  const before = await answers(page).count();
  await send(page, text);
  await answers(page).nth(before).waitFor();
  await button(page, "Send").waitFor();
}

export async function choose(page, dropdown, option) {
  await page.getByRole("combobox", { name: dropdown }).click();
  await page.getByRole("option", { name: option }).click();
}

export const field = (scope, label) => scope.getByLabel(label, { exact: true });

/** Fills in fields by label. `true` and `false` tick a box or clear it, and `{ label }` picks an option. */
export async function fill(scope, values) {
  for (const [label, value] of Object.entries(values)) {
    if (typeof value === "boolean") await scope.getByRole("checkbox", { name: label }).setChecked(value);
    else if (typeof value === "object") await field(scope, label).selectOption(value);
    else await field(scope, label).fill(value);
  }
}

/** Opens a dialog by its button, fills it in and submits it. */
export async function submitDialog(page, opener, submit, values = {}) {
  await button(page, opener).click();
  const dialog = page.getByRole("dialog");
  await fill(dialog, values);
  await button(dialog, submit).click();
}

/** Takes the key or link that a dialog shows once, and closes the dialog. */
export async function takeSecret(page, label) {
  const secret = await field(page.getByRole("dialog"), label).inputValue();
  await button(page, "Done").click();
  return secret;
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}

/** What axe objects to, in the light theme and in the dark. */
export async function accessibilityFaults(page) {
  const faults = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    // The usual mode opens a second page for the sake of frames, and the app has none.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    faults.push(
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)),
    );
  }
  return faults;
}

/** `fill` would have the browser replace the text, with inline styles that the page's policy refuses. */
export async function retype(editor, text) {
  await editor.press("ControlOrMeta+a");
  await editor.press("Backspace");
  await editor.page().keyboard.insertText(text);
}
