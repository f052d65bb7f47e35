// What a description says of how an operation's list is paged.

import type { DescribedPaging } from "../contract/descriptions.ts";
import { CURSOR, lettersOf, MAYBE_OFFSET, MAYBE_SIZE, OFFSET, PAGE, SIZE } from "../contract/paging-names.ts";
import { type Description, type Operation, parametersOf } from "./model.ts";
import { mentionsPaging } from "./paging-hints.ts";
import { wideShapeOf } from "./shape.ts";

/** Anything that could bound a list. A description that has none of it says that the list comes whole. */
const MAY_PAGE =
  /pag(e|in)|limit|offset|cursor|token|mark|continu|start|skip|max|size|count|top|take|after|before|since|next|from|first|last|batch|range|scroll/i;
const NOTE_ON_SIZE =
  /\b(per|a|each|the) page\b|\bpage size|\b(number of|how many|max\w*)\b.*\b(results|items|records|rows|entries|to (return|fetch))/i;
const NOTE_ON_PAGE_NUMBER =
  /\bpage (number|index)|(number|index) of (the )?pages?\b|\bpages to skip|^(the )?page (to|of)\b|\bwhich page/i;

interface Known {
  name: string;
  letters: string;
  note: string;
  isNumber: boolean;
  /** Many descriptions call every parameter a string, so only a switch or a choice of words rules numbers out. */
  takesNumbers: boolean;
  default?: number;
  minimum?: number;
  maximum?: number;
}

function queryOf(description: Description, operation: Operation): Known[] {
  return parametersOf(description, operation, "query").map(({ name, note = "", schema }) => {
    const { types = [], default: usual, bounds = {}, values } = wideShapeOf(description, [schema]);
    return {
      name,
      letters: lettersOf(name),
      note,
      isNumber: types.includes("integer") || types.includes("number"),
      takesNumbers:
        !types.includes("boolean") && (values?.some((value) => /^\d+$/.test(String(value))) ?? true),
      default: /^\d+$/.test(String(usual)) ? Number(usual) : undefined,
      minimum: bounds.minimum,
      maximum: bounds.maximum,
    };
  });
}

function counterOf(query: Known[]): DescribedPaging["counter"] {
  const isOffset = ({ letters, note, isNumber, default: usual }: Known): boolean =>
    OFFSET.test(letters) ||
    (MAYBE_OFFSET.test(letters) &&
      isNumber &&
      ((usual ?? 2) <= 1 ||
        /offset|index|position|skip/i.test(note) ||
        (letters === "first" && query.some((each) => each.letters === "max"))));
  const found = query.find(isOffset) ?? query.find(({ letters }) => PAGE.test(letters));
  if (!found) return undefined;
  const { name, note, letters } = found;
  return {
    name,
    counts: PAGE.test(letters) || NOTE_ON_PAGE_NUMBER.test(note) ? "pages" : "rows",
    start: found.default ?? found.minimum ?? (/\b(1|one)[- ](based|indexed)/i.test(note) ? 1 : undefined),
  };
}

/** A filter that is taken for the size would drop rows unseen, so a name such as `size` needs more to go on. */
const sizeOf = (query: Known[]): Known | undefined =>
  query.find(({ letters, takesNumbers }) => SIZE.test(letters) && takesNumbers) ??
  query.find(
    ({ letters, isNumber, note, default: usual }) =>
      MAYBE_SIZE.test(letters) && isNumber && (Boolean(usual) || NOTE_ON_SIZE.test(note)),
  );

/** Whether the reply, or a list in it, has a greatest length. */
function isBounded(description: Description, { reply }: Operation): boolean {
  const shape = wideShapeOf(description, reply?.schema === undefined ? [] : [reply.schema]);
  const fields = [...shape.fields.values()].map((ids) => wideShapeOf(description, ids));
  return [shape, ...fields].some(({ bounds }) => bounds?.maxItems !== undefined);
}

export function pagingOf(description: Description, operation: Operation): DescribedPaging {
  const query = queryOf(description, operation);
  const size = sizeOf(query);
  const mayPage = ({ name, letters, note, isNumber }: Known): boolean =>
    MAY_PAGE.test(name) || mentionsPaging(note) || (isNumber && !letters.endsWith("id"));
  return {
    counter: counterOf(query),
    size: size && { name: size.name, default: size.default, maximum: size.maximum },
    cursors: query.filter(({ letters }) => CURSOR.test(letters)).map(({ name }) => name),
    // A body can page too, as GraphQL's does.
    isUnpaged:
      operation.method === "GET" &&
      description.hasNoGeneralPaging === true &&
      !operation.incomplete &&
      !operation.hintsAtPaging &&
      !isBounded(description, operation) &&
      !query.some(mayPage) &&
      !mentionsPaging(`${operation.summary} ${operation.note ?? ""}`),
  };
}
