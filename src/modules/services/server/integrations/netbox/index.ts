import { withoutEndSlash } from "../../address.ts";
import type { Access, Integration, Verdict } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { withSmallerLimit } from "../params.ts";
import { withoutEmptyCells } from "./bodies.ts";
import { graphqlPaging, graphqlRows } from "./graphql.ts";
import { restPaging, restRows, restUrl } from "./rest.ts";
import { skill } from "./skill.ts";
import { withTimes } from "./times.ts";
import { predict } from "./writes.ts";

const USUAL_PAGE = 50;

const isGraphql = (path: string): boolean => withoutEndSlash(path) === "/graphql";

/** A user's own preferences need a token and no permission, even where anyone may read the rest. */
const probe = (access: Access): Promise<Verdict> =>
  probeAt(access, access.service.secret ? "/api/users/config/" : "/api/status/", ({ headers }) =>
    headers.has("api-version"),
  );

export const netbox: Integration = {
  recognisedBy: /netbox/i,
  signature: { path: "/api/status/", matches: ({ text }) => text.includes('"netbox-version"') },
  authFor: (secret) => (secret.startsWith("nbt_") ? "bearer" : "token"),
  probe,
  specPaths: ["/api/schema/?format=json"],
  // As NetBox indents it by default, it is twice the size, and close to our limit.
  specType: "application/json; indent=1, */*",
  undescribed: { paths: /\/graphql\/?$/, params: /^(cf_.+|brief|fields|omit|exclude|limit)$/ },
  skill,
  refusal: (_request, path) =>
    withoutEndSlash(path) === "/api/graphql"
      ? "NetBox's GraphQL is at /graphql/. To reach it, the service's URL must not end in /api."
      : undefined,
  postReads: (_request, path) => isGraphql(path),

  prepare(draft, { now }) {
    const url = withTimes(draft.url, now);
    if (!isGraphql(draft.path))
      return { ...draft, url: restUrl(url), body: withoutEmptyCells(draft.method, draft.path, draft.body) };
    // Without the slash NetBox redirects, and a POST is not sent on.
    url.pathname = `${withoutEndSlash(url.pathname)}/`;
    return { ...draft, url, body: typeof draft.body === "string" ? { query: draft.body } : draft.body };
  },
  rows: (reply) => (isGraphql(reply.path) ? graphqlRows(reply) : restRows(reply)),
  page: (reply, progress) =>
    isGraphql(reply.path) ? graphqlPaging(reply, progress) : restPaging(reply, progress),
  // A list's path ends in a word, and one object's in its id.
  smaller: ({ url }, path) =>
    /^\/api\/.*[a-z]\/?$/.test(path) ? withSmallerLimit(url, USUAL_PAGE) : undefined,
  predict,
};
