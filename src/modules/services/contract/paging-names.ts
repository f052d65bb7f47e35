// The usual names of paging parameters, for a description and for a request that has none.

/** The patterns match this, so `page[number]`, `page_number` and `pageNumber` are one. */
export const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

export const PAGE = /^(page(number|num|no|index|idx)?|currentpage)$/;
export const OFFSET = /^((page|result|sysparm)?offset|skip|startat|startindex|firstresult)$/;
/** Also the names of times and ids, so they count only with more to go on. */
export const MAYBE_OFFSET = /^(start|from|first)$/;
export const SIZE = /^((page|sysparm)?(limit|size)|perpage|pagelen|max(results|items)?|top|take|count|rows)$/;
export const CURSOR =
  /cursor$|^((next|page|nextpage|pagination|continuation|skip)token|continue|marker|(starting|page)?after(id)?|sinceid)$/;
