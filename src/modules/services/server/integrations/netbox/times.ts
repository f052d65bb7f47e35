import { ApiError } from "../../../../../shared/errors.ts";
import { absoluteTime, withAbsoluteTimes } from "../../times.ts";

const TIME_FIELD = /^(created|last_updated|last_used|expires|time|scheduled|started|completed)$/;
const BOUND = /(__[gl]te?|__?(before|after))$/;

/** A filter with no bound matches one instant, so a relative time in it would find nothing and look like an answer. */
export function withTimes(url: URL, now: number): URL {
  for (const [name, value] of url.searchParams)
    if (TIME_FIELD.test(name) && absoluteTime(value, now) !== value)
      throw new ApiError(
        "invalid_request",
        `${name}=${value} would match only that exact instant. Use a filter with a bound, such as created__gte, last_updated__lte or time_after.`,
      );
  const names = [...url.searchParams.keys()].filter((name) => TIME_FIELD.test(name.replace(BOUND, "")));
  return withAbsoluteTimes(url, names, now);
}
