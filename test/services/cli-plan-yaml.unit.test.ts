import { expect, test } from "vitest";
import { parsePlanText } from "../../src/modules/services/cli/plans/yaml.ts";

test.each([
  ["a: {{number}}", "{{number}}"],
  ["a: {{name}} is down", "{{name}} is down"],
  ["a: {{Rack #}}", "{{Rack #}}"],
  [
    "a: { path: /x/{{id}}, b: [{{x, y}}], c: {{ steps.m.id }}}",
    { path: "/x/{{id}}", b: ["{{x, y}}"], c: "{{ steps.m.id }}" },
  ],
  ["a: { {{key}}: 1 }", { "{{key}}": 1 }],
  ["a: |\n  {{ $labels.instance }}\n  \\{{b}}", "{{ $labels.instance }}\n\\{{b}}\n"],
  ['{"a": ["{{", "}}", {"b": {"c": 1}}]}', ["{{", "}}", { b: { c: 1 } }]],
  [
    "a: [007, 7, 0, 0.5, 12345678901234567890, no, 2027-01-02]",
    ["007", 7, 0, 0.5, "12345678901234567890", "no", "2027-01-02"],
  ],
  ["```yaml\nb: &b { x: 1 }\na: { <<: *b, y: 2 }\n```", { x: 1, y: 2 }],
])("%j", async (text, value) => {
  expect((await parsePlanText(text)).a).toEqual(value);
});

test("an error names its line", async () => {
  await expect(parsePlanText("a: {{x}}\na: 2")).rejects.toThrow(/unique at line 2/);
});
