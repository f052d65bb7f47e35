import { expect, test } from "vitest";
import { isSignInPage } from "../../src/modules/services/server/reading/failures.ts";
import { saysFailed } from "../../src/modules/services/server/reading/says-failed.ts";

test.each([
  [{ success: false, error: "Invalid token", transactionId: "t-1" }],
  [{ status: "error", message: "Invalid token", tracking_id: "t-1" }],
  [{ status: "error", tracking_id: "t-1" }],
  [{ status: "failed", message: "Invalid token", node: "api-2" }],
  [{ status: "failed", request_id: "t-1" }],
  [{ status: "fail", data: { title: "A title is required" } }],
  [{ errors: [{ message: "Forbidden" }], data: null, operationId: "x" }],
  [{ id: "7f3a", error: "unauthorized", message: "Invalid token" }],
  [{ code: -1, msg: "token invalid", data: null }],
  [{ meta: { rc: "error" }, data: [] }],
  [{ error: 1, message: "bad" }],
  [{ success: 0 }],
  [{ success: "false" }],
  [{ stat: "fail", code: 98 }],
  [{ Response: { Error: { Code: "AuthFailure", Message: "bad" }, RequestId: "r" } }],
  [{ response: { status: "error" } }],
  [[{ data: { a: 1 } }, { data: null, errors: [{ message: "bad" }] }]],
])("an error: %j", (content) => expect(saysFailed({ content, path: "/things" })).toBe(true));

test.each([
  [{ hostname: "r1", status: "failed" }],
  [{ hostname: "r1", status: "error", message: "Fan 2 has stopped" }],
  [{ key: "BUILD-7", result: "FAILURE" }],
  [{ id: 1, suite: "smoke", success: false }],
  [{ id: 1, response: { status: "error" } }],
  [{ job: { status: "failed" } }],
  [{ success: 0, error: 3, total: 3 }],
  [{ code: 1, msg: "ok", data: [] }],
  [{ meta: { rc: "ok" }, data: [] }],
  [[{ data: { a: 1 } }]],
  [[{ host: "r1", errors: ["CRC"] }]],
  [[]],
])("data: %j", (content) => expect(saysFailed({ content, path: "/things" })).toBe(false));

const isSignIn = (html) =>
  isSignInPage({ url: new URL("http://svc/things"), headers: new Headers(), text: `<html>${html}</html>` });

test.each([
  '<meta http-equiv="refresh" content="0;url=/login?next=/things">',
  '<script>window.location="/sso/login"</script>',
  '<title>Acme</title><h2>Please sign in</h2><a href="/oauth2/start">Sign in with Google</a>',
  '<title>Anmelden</title><form action="/session"><input name="email"></form>',
])("a sign-in page, unless it has text of its own: %s", (html) => {
  expect(isSignIn(html)).toBe(true);
  expect(isSignIn(html + "<p>Port 1 is up.</p>".repeat(50))).toBe(false);
});

test("a link to sign in makes no sign-in page", () =>
  expect(isSignIn('<h1>Status</h1>Up. <a href="/login">Log in</a>')).toBe(false));
