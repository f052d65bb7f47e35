import type { Context, Hono } from "hono";
import type { App } from "./request-log.ts";

/** Vite writes this into the page wherever a nonce belongs. */
export const NONCE_PLACEHOLDER = "{{nonce}}";

/** The build names these files by their content, so they never change. */
const HASHED_FILES = "/app/assets/";

export const SECURITY_HEADERS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "permissions-policy": "camera=(), geolocation=(), microphone=()",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

/** Nothing loads from another origin. The nonce is for the style elements that dialogs and menus add. */
const policyWith = (nonce: string): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "frame-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");

export const newNonce = (): string => crypto.randomUUID().replaceAll("-", "");

async function servePage(c: Context<App>): Promise<Response> {
  const page = await c.env.ASSETS.fetch(new URL("/app/index.html", c.req.url));
  const nonce = newNonce();
  return c.html((await page.text()).replaceAll(NONCE_PLACEHOLDER, nonce), 200, {
    ...SECURITY_HEADERS,
    "content-security-policy": policyWith(nonce),
    "cache-control": "no-store",
  });
}

async function serveFile(c: Context<App>): Promise<Response> {
  const file = await c.env.ASSETS.fetch(c.req.raw);
  if (file.status === 404) return c.notFound();
  const response = new Response(file.body, file);
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.headers.set(name, value);
  if (c.req.path.startsWith(HASHED_FILES))
    response.headers.set("cache-control", "public, max-age=31536000, immutable");
  return response;
}

/** Serves the web app under `/app`. Any path there that is not a built file is one of its pages. */
export function serveWebApp(app: Hono<App>): void {
  for (const path of ["/", "/app"]) app.get(path, (c) => c.redirect("/app/"));
  for (const path of [`${HASHED_FILES}*`, "/app/icon.svg"]) app.get(path, serveFile);
  app.get("/app/*", servePage);
}
