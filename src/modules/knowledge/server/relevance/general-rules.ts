// Rules that name no target, such as "No changes on Fridays", and so bear on every write or on every one of a kind.
import { plainText } from "../terms.ts";
import { type Words, wordsOf } from "./words.ts";

/** A time is no target. Nor is production, since a write does not say whether it goes there. */
const NO_TARGET = String.raw`(?:the |a |public )?(?:\d|\w*days?\b|week|night|holiday|month|quarter|year|business|office hours|(?:jan|febr)uary|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber|all\b|any\b|effect|place|prod)`;
const HAS_NO_OBJECT = String.raw`\b(?! (?:to|of|in|on|for|at) (?!${NO_TARGET}))`;

/** In Chinese the target comes before the ban, so only a time or production may stand there. */
const CLAUSE_START = String.raw`(?<=^|[^\p{L}]|周.|星期.|[间日天夜晚点前后月底节]|生产|线上|环境|一律)`;
const BAN = "不做|不要|不得|不能|不许|不准|不允许|禁止|严禁|暂停|冻结|所有|任何|一切|每次";

/** Each captures what the rule is about, in lower case. */
const FORMS = [
  String.raw`\b(?:no|all|every|any|each|make) (?:any )?(?:prod\w* )?(\w+)${HAS_NO_OBJECT}`,
  String.raw`\b(\w+) (?:anything|freeze|moratorium|window)${HAS_NO_OBJECT}`,
  String.raw`(?:never|not|n['’]t) (\w+)(?= (?:on|at|during|after|before|between|outside|until|without)\b)${HAS_NO_OBJECT}`,
  String.raw`\bnothing (?:is|gets|may|can|should|must) (?:to )?(?:be )?(\w+)${HAS_NO_OBJECT}`,
  String.raw`(?:^|[.:\n]) ?(?:prod\w* )?(\w+) (?:needs?|requires?|must|may|should|last|(?:are )?(?:only|never|not|frozen|forbidden))\b`,
  String.raw`${CLAUSE_START}(?:${BAN})(?:做|进行|任何|一切|生产|线上)*(\p{sc=Han}{2})(?=操作|任何|[都均必需前]|\P{L}|$)`,
  String.raw`${CLAUSE_START}(\p{sc=Han}{2})(?=前|必须|不得|需|冻结|窗口)`,
  "(封[网版])",
].map((form) => new RegExp(form, "gu"));

/** Whether a note speaks of every change, or of all that is of the subject's action or kind. */
export function coversAll({ title, text }: { title: string; text: string }, subject: Words): boolean {
  const plain = plainText(`${title}\n${text}`);
  const about = wordsOf(FORMS.flatMap((form) => Array.from(plain.matchAll(form), ([, word = ""]) => word)));
  return (
    about.saysChange ||
    !about.actions.isDisjointFrom(subject.actions) ||
    !about.common.isDisjointFrom(subject.common)
  );
}
