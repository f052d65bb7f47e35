import { operation, reference } from "../../openapi.ts";

const FILTER = 'A matcher, such as severity="critical" or instance=~"db.*"';
const ALERT_FILTERS = {
  filter: FILTER,
  active: "false leaves out those that notify",
  silenced: "false leaves out the silenced",
  inhibited: "false leaves out the inhibited",
  receiver: "A regular expression",
};
const ID = { "{silenceID}": "" };

const text = (description: string) => ({ type: "string", description });

const SILENCE = {
  type: "object",
  required: ["matchers", "endsAt", "createdBy", "comment"],
  properties: {
    id: text("Only to change a silence"),
    matchers: {
      type: "array",
      minItems: 1,
      items: {
        type: "object",
        required: ["name", "value"],
        properties: {
          name: text("A label"),
          value: { type: "string" },
          isRegex: { type: "boolean" },
          isEqual: { type: "boolean" },
        },
      },
    },
    startsAt: text("now by default"),
    endsAt: text("Such as now+2h, or ISO 8601"),
    createdBy: { type: "string" },
    comment: text("Why"),
  },
};

const body = (schema: object) => ({
  requestBody: { required: true, content: { "application/json": { schema } } },
});

export const REFERENCE = reference("Alertmanager", "v2", "/api/v2", {
  "/alerts": {
    get: operation("List the alerts that are firing", { ...ALERT_FILTERS, unprocessed: "true or false" }, [
      "filter",
    ]),
  },
  "/alerts/groups": {
    get: operation("List firing alerts, each with its group and receiver", ALERT_FILTERS, ["filter"]),
  },
  "/silences": {
    get: operation("List silences, expired ones too", { filter: FILTER }, ["filter"]),
    post: { ...operation("Create or change a silence, to mute alerts"), ...body(SILENCE) },
  },
  "/silence/{silenceID}": { get: operation("Get a silence", ID), delete: operation("Expire a silence", ID) },
  "/receivers": { get: operation("List receivers") },
  "/status": { get: operation("Get the version, cluster and configuration") },
});
