import { uniq } from "es-toolkit";
import { list, type Raw, record, text, texts } from "./raw.ts";

const MAX_BASES = 6;
const LONGEST_URL = 500;

/** The base paths of the innermost of `levels` that names any. Hosts are ignored: only the registered one is called. */
export function basesOf(...levels: Raw[]): string[] {
  for (const level of levels) {
    const urls = list(level.servers).slice(0, 20).map(record).flatMap(urlsOf);
    if (urls.length > 0) return uniq(urls.map(pathOf)).slice(0, MAX_BASES);
    if (text(level.basePath)) return [pathOf(`/${text(level.basePath).replace(/^\/+/, "")}`)];
  }
  return [""];
}

/** The URL with each variable's default, and then with its other values. */
function urlsOf(server: Raw): string[] {
  let urls = [text(server.url).slice(0, LONGEST_URL)];
  for (const [, name = ""] of [...(urls[0] ?? "").matchAll(/\{([^{}]+)\}/g)]) {
    const variable = record(record(server.variables)[name]);
    if (variable.default === undefined && !variable.enum) continue;
    const values = uniq([variable.default ?? [], texts(variable.enum)].flat().slice(0, MAX_BASES).map(text));
    urls = urls
      .flatMap((url) => values.map((value) => url.replace(`{${name}}`, () => value).slice(0, LONGEST_URL)))
      .slice(0, MAX_BASES);
  }
  return urls;
}

function pathOf(url: string): string {
  return url
    .slice(0, LONGEST_URL)
    .replace(/^[^/]*\/\/[^/]*|^(?!v\d)[^/]*[.:][^/]*/, "")
    .replace(/[?#].*/s, "")
    .split("/")
    .filter((segment) => !/^\.*$|[{}\\]/.test(segment))
    .map((segment) => `/${segment}`)
    .join("");
}
