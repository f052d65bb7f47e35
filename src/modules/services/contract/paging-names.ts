// The usual names of paging parameters, for a description and for a request that has none.

/** The patterns match this, so `page[number]`, `page_number` and `pageNumber` are one. */
export const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

export const PAGE = /^(page(number|num|no|index|idx)?|currentpage)$/;
export const OFFSET = /^((page|result|sysparm)?offset|skip|startat|startindex|firstresult)$/;
/** Also the names of times and ids, so they count only with more to go on. */
export const MAYBE_OFFSET = /^(start|from|first)$/;
export const SIZE = /^((page|sysparm)?limit|pagesize|perpage|pagelen|max(results|items))$/;
/** Also the names of filters and switches. */
export const MAYBE_SIZE = /^(size|count|max|top|take|rows)$/;
export const CURSOR =
  /cursor$|^((next|page|nextpage|pagination|continuation|skip)token|continue|marker|(starting|page)?after(id)?|sinceid)$/;
