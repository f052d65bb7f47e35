import { uniq } from "es-toolkit";
import { z } from "zod";
import { Refusal } from "../../../predicting/prediction.ts";
import { bodyIfValid, bodyOf } from "./body.ts";
import { requireRepository } from "./branch-history.ts";
import type { Repository } from "./records.ts";
import { type Predictor, pathIn, type RepoCall } from "./repo-write.ts";
import { readBack } from "./states.ts";

const MAX_TOPICS = 25;
const TOPIC = /^[a-z\d][a-z\d.-]{0,34}$/;

const Topics = z.object({ topics: z.array(z.string()) });

const tidied = (topics: string[]): string[] =>
  uniq(topics.map((topic) => topic.trim().toLowerCase()).filter(Boolean)).sort();

const stateOf = ({ topics }: Repository) => ({ topics: tidied(topics ?? []) });

function topicsAfter(present: string[], call: RepoCall): string[] {
  const [topic] = tidied([call.rest.slice("topics/".length)]);
  if (topic === undefined) return tidied(bodyIfValid(call, Topics)?.topics ?? []);
  return call.method === "PUT" ? tidied([...present, topic]) : present.filter((each) => each !== topic);
}

/** Replaces the topics, or adds or removes one. */
export const changeTopics: Predictor = async (call) => {
  if (call.rest === "topics" && call.pending.length === 0) bodyOf(call, Topics);
  const repository = await requireRepository(call);
  const earlier = call.earlier.filter(({ rest }) => /^topics(\/|$)/.test(rest));
  const before = { topics: earlier.reduce(topicsAfter, stateOf(repository).topics) };
  const topics = topicsAfter(before.topics, call);
  const invalid = topics.find((topic) => !TOPIC.test(topic));
  if (invalid)
    throw new Refusal(`"${invalid}" is no topic. One has up to 35 letters, digits, dots and dashes.`);
  if (topics.length > MAX_TOPICS) throw new Refusal(`A repository may have ${MAX_TOPICS} topics at most.`);
  if (call.method === "DELETE" && topics.length === before.topics.length)
    throw new Refusal(`${call.repo} has no such topic.`, { before });
  const path = pathIn(call, "topics");
  return {
    action: "update",
    kind: "repository",
    name: call.repo,
    resource: path,
    before,
    after: { topics },
    allowsForEarlier: true,
    whole: repository,
    observe: () => readBack(call, "", stateOf),
    canUndo: true,
    invert: () => ({ method: "PUT", path, body: before }),
  };
};
