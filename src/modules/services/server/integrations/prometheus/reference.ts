import { operation, reference } from "../../openapi.ts";

const TIME = "now, now-30m, ISO 8601 or Unix seconds";
const LIMIT = "Truncates the result. There is no next page";
const SELECTION = {
  "match[]": 'A series selector, such as up{job="node"}',
  start: TIME,
  end: TIME,
  limit: LIMIT,
};

export const REFERENCE = reference("Prometheus", "v1", "/api/v1", {
  "/query": {
    get: operation("Evaluate PromQL at one time: the current value of a metric", {
      "query*": "PromQL",
      time: `${TIME}. now by default`,
      timeout: "Such as 30s",
      limit: LIMIT,
    }),
  },
  "/query_range": {
    get: operation("Evaluate PromQL over a range of time: history, trend or chart of a metric", {
      "query*": "PromQL",
      start: `${TIME}. An hour before end by default`,
      end: `${TIME}. now by default`,
      step: "Such as 1m. Leave it out, and one is chosen",
      timeout: "Such as 30s",
      limit: LIMIT,
    }),
  },
  "/series": { get: operation("List the label sets of the series that match", SELECTION) },
  "/labels": { get: operation("List label names", SELECTION) },
  "/label/{name}/values": {
    get: operation("List a label's values", { "{name}": "__name__ lists the metrics", ...SELECTION }),
  },
  "/metadata": {
    get: operation("List the type and help of metrics", { metric: "One metric's name", limit: LIMIT }),
  },
  "/targets": {
    get: operation("List scrape targets, with their health and last error", {
      state: "active, dropped or any",
    }),
  },
  "/alerts": { get: operation("List pending and firing alerts") },
  "/rules": { get: operation("List alerting and recording rules", { type: "alert or record" }) },
  "/status/buildinfo": { get: operation("Get the version") },
  "/status/config": { get: operation("Get the configuration") },
  "/status/tsdb": { get: operation("Get the cardinality of the stored series") },
});
