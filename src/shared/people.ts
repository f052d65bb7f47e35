import type { FormerMember, Member } from "./members.ts";

/** A current or former member. */
export type Teammate = Member | FormerMember;

/**
 * Whether `shown` looks like an email address that this person has not verified. A display name can look like one too.
 */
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
