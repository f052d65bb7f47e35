import { expect, test } from "vitest";
import { noticeOf } from "../../../src/core/threads/notices.ts";

test("a webhook is told that the answer was cut", () => {
  const last = { type: "ai", content: "Half", response_metadata: { finish_reason: "content_filter" } };
  const { data } = noticeOf({ address: {} }, { actor: {}, options: {} }, { kind: "answered", last });
  expect(data).toMatchObject({ answer: "Half", cut_by: "filter" });
});
