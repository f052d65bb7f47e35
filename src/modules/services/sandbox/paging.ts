// What a description says of how an operation's list is paged.

import type { DescribedPaging } from "../contract/descriptions.ts";
import { CURSOR, lettersOf, MAYBE_OFFSET, OFFSET, PAGE, SIZE } from "../contract/paging-names.ts";
import { type Description, type Operation, parametersOf } from "./model.ts";
import { wideShapeOf } from "./shape.ts";

/** Anything that could bound a list. A description that has none of it says that the list comes whole. */
const MAY_PAGE =
  /pag(e|in)|limit|offset|cursor|token|mark|continu|start|skip|max|size|count|top|take|after|before|since|next|from|first|last|batch|range|scroll/i;
const NOTE_ON_PAGING =
  /\bpag(e|es|ed|ing|inat\w+)\b|cursor|truncat|(first|last|latest|at most|up to|limited to|maximum of) \d+|分页/i;
const DENIES_PAGING = /\b(not|no|without|un)[ -]?pag\w+/gi;

interface Known {
  name: string;
  letters: string;
  note: string;
  isNumber: boolean;
  default?: number;
  minimum?: number;
  maximum?: number;
}

function queryOf(description: Description, operation: Operation): Known[] {
  return parametersOf(description, operation, "query").map(({ name, note = "", schema }) => {
    const { types = [], default: usual, bounds = {} } = wideShapeOf(description, [schema]);
    return {
      name,
      letters: lettersOf(name),
      note,
      isNumber: types.includes("integer") || types.includes("number"),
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
  const saysPages = /\bpage (number|index)|(number|index) of (the )?pages?\b|\bpages to skip/i.test(note);
  return {
    name,
    counts: PAGE.test(letters) || saysPages ? "pages" : "rows",
    start: found.default ?? found.minimum ?? (/\b(1|one)[- ](based|indexed)/i.test(note) ? 1 : undefined),
  };
}

const mentionsPaging = (text: string): boolean => NOTE_ON_PAGING.test(text.replace(DENIES_PAGING, ""));

export function pagingOf(description: Description, operation: Operation): DescribedPaging {
  const query = queryOf(description, operation);
  const size = query.find(({ letters }) => SIZE.test(letters));
  const mayPage = ({ name, letters, note, isNumber }: Known): boolean =>
    MAY_PAGE.test(name) || mentionsPaging(note) || (isNumber && !letters.endsWith("id"));
  return {
    counter: counterOf(query),
    size: size && { name: size.name, default: size.default, maximum: size.maximum },
    cursors: query.filter(({ letters }) => CURSOR.test(letters)).map(({ name }) => name),
    // A body can page too, as GraphQL's does.
    isUnpaged:
      operation.method === "GET" &&
      !operation.incomplete &&
      !query.some(mayPage) &&
      !mentionsPaging(`${operation.summary} ${operation.note ?? ""}`),
  };
}
