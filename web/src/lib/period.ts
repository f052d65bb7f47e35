export const DAY_MS = 86_400_000;

/** Whole days in UTC, as YYYY-MM-DD. Both ends are included. */
export interface Days {
  from: string;
  to: string;
}

export const dayOf = (ms: number): string => new Date(ms).toISOString().slice(0, 10);

const lastDays = (count: number): Days => ({
  from: dayOf(Date.now() - (count - 1) * DAY_MS),
  to: dayOf(Date.now()),
});

const monthUpTo = (to: string): Days => ({ from: `${to.slice(0, 8)}01`, to });

const thisMonth = (): Days => monthUpTo(dayOf(Date.now()));

export const PERIODS = {
  week: () => lastDays(7),
  month: () => lastDays(30),
  quarter: () => lastDays(90),
  thisMonth,
  lastMonth: () => monthUpTo(dayOf(Date.parse(thisMonth().from) - DAY_MS)),
} satisfies Record<string, () => Days>;

/** The API's `until` is exclusive, so it is the day after the last. */
export const periodQuery = ({ from, to }: Days): { since: string; until: string } => ({
  since: from,
  until: dayOf(Date.parse(to) + DAY_MS),
});
