import { sortBy, uniq } from "es-toolkit";
import MiniSearch from "minisearch";
import type { Description, Operation } from "./model.ts";
import { segmentsOf } from "./routes.ts";
import { derived } from "./stored.ts";
import { wordsOf } from "./words.ts";

const CHANGE = "edit update change modify set rename 修改 更新 编辑";

/** The verbs that people search with for each kind of operation, whichever verb the API's author used. */
const VERBS = new Map(
  Object.entries({
    LIST: "list get search find 列出 列表 查询 获取 清单",
    GET: "get read show retrieve fetch 查看 查询 获取",
    POST: "post create add new 创建 新建 添加 新增",
    PATCH: `patch ${CHANGE}`,
    PUT: `put replace ${CHANGE}`,
    DELETE: "delete remove destroy 删除",
  }).map(([kind, verbs]) => [kind, wordsOf(verbs)]),
);
const ALL_VERBS = new Set([...VERBS.values()].flat());
const FILLERS = new Set(
  wordsOf("a an the of for to in on at from by all my how do i with and what which are is"),
);
const PREPOSITION = /\s(?:of|for|to|in|on|at|from|by|with)\s/i;

const isItem = ({ path }: Operation): boolean => /\}\/?$/.test(path);

const verbsOf = (operation: Operation): string[] =>
  VERBS.get(operation.method === "GET" && !isItem(operation) ? "LIST" : operation.method) ?? [];

const literalsOf = ({ path }: Operation): string[] =>
  segmentsOf(path).filter((segment) => !segment.includes("{"));

const indexOf = derived(({ operations }: Description) => {
  const index = new MiniSearch({ fields: ["path", "summary", "names", "note"], tokenize: wordsOf });
  for (const [id, operation] of operations.entries()) {
    const names = `${operation.id ?? ""} ${operation.group}`;
    index.add({
      id,
      path: literalsOf(operation).join(" "),
      summary: operation.summary,
      names,
      note: operation.note?.slice(0, 200),
    });
  }
  return index;
});

/** The operations that the words could mean, the best first. */
export function search(description: Description, query: string): Operation[] {
  const words = uniq(wordsOf(query).filter((word) => !FILLERS.has(word))).slice(0, 24);
  const nouns = words.filter((word) => !ALL_VERBS.has(word));
  const find = (isLoose: boolean) =>
    indexOf(description)
      .search(words.join(" "), {
        tokenize: (text) => text.split(" "),
        boost: { path: 2, summary: 2, note: 0.3 },
        prefix: (word) => word.length > 3 || isLoose,
        fuzzy: (word) => isLoose && word.length > 4 && 0.3,
      })
      // "list zebras" must not find everything that lists.
      .filter(({ queryTerms }) => nouns.length === 0 || nouns.some((noun) => queryTerms.includes(noun)));
  const exact = find(false);
  const hits = exact.length > 0 ? exact : find(true);
  const wantsOne = nouns.length < words.length && !/[^s]s\b/i.test(query);
  // In "devices at a site" the devices are what is wanted, and the site only narrows them down.
  const [head = "", ...rest] = query.split(PREPOSITION);
  const wanted = rest.length > 0 ? wordsOf(head) : [];
  const best = hits[0]?.score ?? 1;
  const ranked = hits.flatMap(({ id, score, queryTerms, match }) => {
    const operation = description.operations[id];
    if (!operation) return [];
    if (operation.id === query) return [{ operation, distance: -1000 }];
    const inPassing = (word: string): boolean => match[word]?.every((field) => field === "note") ?? false;
    const found = queryTerms.filter((word) => !inPassing(word));
    return [
      {
        operation,
        distance: -(relevance(operation, { words, wanted, wantsOne }, found) + (2 * score) / best),
      },
    ];
  });
  return sortBy(ranked, ["distance"]).map(({ operation }) => operation);
}

/**
 * Scores how well an operation's verb and resource fit the query. Term counts alone cannot tell `/devices/` from
 * `/device-bays/`.
 */
function relevance(
  operation: Operation,
  { words, wanted, wantsOne }: { words: string[]; wanted: string[]; wantsOne: boolean },
  found: string[],
): number {
  const asked = (word: string): boolean => words.includes(word);
  const verbs = verbsOf(operation).filter(asked);
  const literals = literalsOf(operation);
  const subject = wordsOf(literals.at(-1) ?? "");
  const isBulk = ["PUT", "PATCH", "DELETE"].includes(operation.method) && !isItem(operation);
  const isWanted = subject.length > 0 && subject.every((word) => wanted.includes(word));
  const ownVerb = wordsOf(operation.summary)[0];
  // With no verb, a search is more likely for something to read.
  const isUnaskedWrite =
    operation.method !== "GET" && !words.some((word) => ALL_VERBS.has(word) || word === ownVerb);
  return (
    (isWanted ? 5 : 0) -
    (isUnaskedWrite ? 1.5 : 0) +
    5 * uniq([...found, ...verbs]).length +
    (verbs.length > 0 ? 2 : 0) +
    (4 * subject.filter(asked).length) / Math.max(subject.length, 1) -
    0.7 * wordsOf(literals.join(" ")).filter((word) => !asked(word)).length +
    (operation.method === "GET" ? (isItem(operation) === wantsOne ? 1 : 0.3) : 0) +
    (ownVerb === words[0] ? 1.5 : 0) -
    (isBulk ? 1 : 0) -
    (operation.method === "PUT" ? 0.5 : 0) -
    (operation.deprecated ? 2 : 0)
  );
}
