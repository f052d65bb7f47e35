import { expect, test } from "vitest";
import { hideInData, hideInText } from "../../src/shared/secrets/index.ts";
import { changesOnlyASecret } from "../../src/shared/secrets/placeholder.ts";

const plain = (marked) => marked.replace(/[«»]/g, "");
const hidden = (marked) => marked.replace(/«[^»]*»/g, "[redacted]");

const DIFFS = {
  "a new Secret, and a ConfigMap after it": `diff --git a/s.yaml b/s.yaml
--- /dev/null
+++ b/s.yaml
@@ -0,0 +1,3 @@
+kind: Secret
+data:
+  dsn: «YWJj»
\\ No newline at end of file
diff --git a/c.yaml b/c.yaml
--- a/c.yaml
+++ b/c.yaml
@@ -1,3 +1,3 @@
 data:
-  greeting: aGVsbG8=
+  greeting: hello
 kind: ConfigMap`,
  "a removed Secret": "@@ -1,3 +0,0 @@\n-stringData:\n-  dsn: «a b»\n-kind: Secret",
  "both sides of a variable": `@@ -7,4 +7,4 @@ env:
 - name: DB_PASSWORD
-  value: «old»
+  value: «new»
 - name: DB_HOST
-  value: db1
+  value: db2`,
  "a variable that was a secret on one side":
    "@@ -1,2 +1,2 @@\n-- name: DB_PASSWORD\n+- name: DB\n   value: «old»",
  "data whose kind is out of sight":
    "@@ -9,3 +9,3 @@ data:\n   user: «YWRtaW4=»\n-  dsn: «YWJj»\n+  dsn: «ZGVm»\n   level: info\n@@ -30 +30 @@ stringData:\n-  dsn: «a»\n+  dsn: «b»",
  "a header's own line": "@@ -2 +2 @@ password: «abcd»\n-a: 1\n+a: 2",
  "a merge": "@@@ -1,2 -1,2 +1,2 @@@\n  - name: API_TOKEN\n-   value: «a»\n -  value: «b»\n++  value: «c»",
  "lines pasted with no header":
    "Is this right?\n - name: DB_PASSWORD\n-  value: «old»\n+  value: «new»\nThanks",
  "a private key":
    "@@ -0,0 +1,5 @@\n+-----BEGIN PRIVATE KEY-----\n+«MIIEvQIBADANBgkqhkiG9w0B»\n+«AQEFAASCBKcwggSjAgEAAoIB»\n+-----END PRIVATE KEY-----\n+end",
  "a file of JSON":
    '@@ -1,4 +1,4 @@\n {\n   "kind": "Secret",\n-  "data": {"dsn": "«a»"}\n+  "data": {"dsn": "«b»"}\n }',
  "a part of a file of JSON":
    '@@ -8,2 +8,2 @@\n   "name": "DB_PASSWORD",\n-  "value": "«old»",\n+  "value": "«new»",',
  "a device's configuration":
    "@@ -1,2 +1,2 @@\n hostname r1\n-enable secret 5 «abcd»\n+enable secret 5 «efgh»",
};

test.each(Object.entries(DIFFS))("a diff loses the secrets of %s, and nothing else", (_name, diff) => {
  for (const text of [diff, diff.replaceAll("\n", "\r\n")]) {
    expect(hideInData({ patch: plain(text) })).toEqual({ patch: hidden(text) });
    expect(hideInText(hidden(text))).toBe(hidden(text));
  }
});

test("text in base64 loses its secrets under any name, and other base64 stays as it is", () => {
  const base64 = (text, encoding = "utf8") => Buffer.from(text, encoding).toString("base64");
  const after = base64(hidden("密码: «»\nDB_PASSWORD=«»"));
  const text = "密码: Abcd1234\nDB_PASSWORD=abcd";
  const change = hideInData({
    field: "content",
    before: base64(`\ufeff${text}`, "utf16le"),
    after: base64(text),
  });
  expect(change).toEqual({ field: "content", before: after, after });
  expect(changesOnlyASecret(change)).toBe(true);
  const others = [
    base64("site: Zürich\n"),
    base64("\0password=abcd"),
    "a1".repeat(20),
    "Internationalization",
  ];
  expect(hideInData(others)).toBe(others);
});
