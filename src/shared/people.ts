import type { FormerMember, Member } from "./members.ts";

/** Someone whom a team's records can name. */
export type Teammate = Member | FormerMember;

/** Whether text that stands for a person could pass for an address that they have not proven. A name can too. */
export const isUnverified = ({ email, email_verified }: Teammate, shown: string): boolean =>
  shown.includes("@") && !(email_verified && shown === email);

export const hasLeft = (person: Teammate): person is FormerMember => "removed_at" in person;

export function withMarks(shown: string, marks: (string | false)[]): string {
  const applying = marks.filter(Boolean);
  return applying.length > 0 ? `${shown} (${applying.join(", ")})` : shown;
}

/** For the terminal and for models. The web app has its own words. */
export const markedName = (person: Teammate, shown: string): string =>
  withMarks(shown, [isUnverified(person, shown) && "unverified", hasLeft(person) && "former member"]);
