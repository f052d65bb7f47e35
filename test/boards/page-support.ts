import { expect } from "vitest";
import { button, openApp } from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";

export const DESKTOP = { viewport: { width: 1440, height: 900 } };

export const widget = (page, id) => page.locator(`[data-widget="${id}"]`);

export const stat = (id, x, data = { rows: [{ n: 1 }] }) => ({
  id,
  type: "stat",
  title: id,
  position: { x, y: 0 },
  size: { width: 240, height: 160 },
  data,
  config: { value: "n" },
});

export const makeBoard = (tenant, nodes, more = {}) =>
  tenant.ok("POST", "/boards", {
    yaml: JSON.stringify({ version: 1, meta: { title: "Ops" }, nodes, ...more }, null, 1),
  });

/** A new tenant's board, open as a page. `saved` waits on a part of what the server has. */
export async function openBoard(nodes, { tenant: given, options = DESKTOP, ...more } = {}) {
  const tenant = given ?? (await newTenant());
  const { id } = await makeBoard(tenant, nodes, more);
  const page = await openApp(tenant, options);
  await page.goto(`/app/boards/${id}`);
  await button(page, "Add widget").waitFor();
  const saved = (pick) => expect.poll(async () => pick((await tenant.ok("GET", `/boards/${id}`)).board));
  return { tenant, id, page, saved };
}

/** Presses on something and moves, leaving the button down. */
export async function startDrag(page, locator, across, down) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + across, y + height / 2 + down, { steps: 8 });
}

export async function menuItem(page, name) {
  await page
    .getByRole("main")
    .getByRole("button", { name: /^Options for/ })
    .first()
    .click();
  return page.getByRole("menuitem", { name });
}
