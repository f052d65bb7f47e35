// A reply's secrets are found by their fields' names, and a GraphQL alias changes those names.

import { attempt } from "es-toolkit";
import { type FieldNode, Kind, parse, type SelectionSetNode, visit } from "graphql";
import { type Renaming, unmasksSecret } from "../../../shared/secrets/fields.ts";
import { clip } from "../../../shared/text.ts";
import { type ServiceRequest, valuesOf } from "./http.ts";

const fieldsIn = (set: SelectionSetNode | undefined): FieldNode[] =>
  set?.selections.flatMap((each) => {
    if (each.kind === Kind.INLINE_FRAGMENT) return fieldsIn(each.selectionSet);
    return each.kind === Kind.FIELD ? [each] : [];
  }) ?? [];

const namesOf = (fields: FieldNode[]): string[] => fields.map(({ name }) => name.value);

function aliasesIn(query: string): Renaming[] {
  const found: Renaming[] = [];
  visit(parse(query), {
    SelectionSet(set) {
      const fields = fieldsIn(set);
      const beside = namesOf(fields);
      for (const { alias, name, selectionSet } of fields)
        if (alias)
          found.push({ from: name.value, to: alias.value, beside, inside: namesOf(fieldsIn(selectionSet)) });
    },
  });
  return found;
}

/** A server may accept what our parser does not, so in such a query anything of an alias's form counts as one. */
const lookalikesIn = (query: string): Renaming[] =>
  [...query.replace(/#.*/g, "").matchAll(/\b(\w+)[\s,]*:(?=[\s,]*(\w+))/g)].map(([, to = "", from = ""]) => ({
    from,
    to,
    beside: [],
    inside: [],
  }));

/** Why a request is not sent, if it has such an alias. The path may be any, since not all of them say `graphql`. */
export function aliasRefusal(request: ServiceRequest): string | undefined {
  const isGraphql = /graphql|gql/i.test(`${request.url.pathname} ${request.headers?.["content-type"]}`);
  const queries = valuesOf(request, "query");
  // As `application/graphql`, the body is the query itself.
  if (isGraphql && queries.length === 0) queries.push(request.body ?? "");
  const alias = queries
    .filter((query) => query.includes("{") && query.includes(":"))
    .flatMap((query) => attempt(() => aliasesIn(query))[1] ?? (isGraphql ? lookalikesIn(query) : []))
    .find(unmasksSecret);
  return (
    alias &&
    `Secrets are hidden by their fields' names, so ${clip(alias.from, 80)} cannot have the alias ${clip(alias.to, 80)}. Ask for it by its own name.`
  );
}
