import { Lock, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type {
  Choice,
  Filter,
  FilterChoices,
  FilterOptions,
} from "../../../src/modules/boards/contract/boards.ts";
import { showToast } from "../lib/toasts.ts";
import { IconButton } from "../ui/button.tsx";
import { choiceText, listedOptions, setFilter } from "./view.ts";
import { filterName } from "./view-text.ts";

export const CONTROL_FRAME =
  "flex h-8 max-w-full items-center gap-1 rounded-lg border bg-raised text-[13px] text-muted";

export const CONTROL =
  "h-full min-w-0 max-w-44 truncate rounded-md bg-raised px-1 font-medium text-base text-ink md:text-[13px]";

interface ControlProps {
  filter: Filter;
  value: Choice | null;
}

/** React would empty a date that is half typed, so the field is set only when the value changes elsewhere, as by Back. */
function DateControl({ filter, value }: ControlProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current && input.current.value !== `${value ?? ""}`) input.current.value = `${value ?? ""}`;
  }, [value]);
  return (
    <input
      ref={input}
      type="date"
      aria-label={filterName(filter)}
      max="9999-12-31"
      className={CONTROL}
      onChange={({ target }) => setFilter(filter.id, target.value)}
    />
  );
}

function SelectControl({ filter, value, queried }: ControlProps & { queried?: FilterOptions }): ReactNode {
  const { t } = useTranslation(["boards", "time"]);
  const offered = (listedOptions(filter) ?? queried?.values ?? []).map(choiceText);
  // The value is shown while the options load, and as a default that the query does not give.
  const options =
    value === null || offered.includes(choiceText(value)) ? offered : [choiceText(value), ...offered];
  return (
    <>
      <select
        aria-label={filterName(filter)}
        value={choiceText(value)}
        className={CONTROL}
        onChange={({ target }) => setFilter(filter.id, target.value)}
      >
        <option value="">{t("all")}</option>
        {[...new Set(options)].map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
        {queried && !queried.complete && !queried.error && <option disabled>{t("time:moreOptions")}</option>}
      </select>
      {queried?.error && (
        <IconButton
          icon={TriangleAlert}
          label={t("time:optionsFailed")}
          className="size-6! text-danger!"
          onClick={() => showToast(`${t("time:optionsFailed")} ${queried.error}`)}
        />
      )}
    </>
  );
}

interface FilterBarProps {
  filters: Filter[];
  choices: FilterChoices;
  options: Record<string, FilterOptions>;
  /** The filters that a link does not let its visitor change. */
  fixed?: string[];
}

export function FilterBar({ filters, choices, options, fixed = [] }: FilterBarProps): ReactNode {
  const { t } = useTranslation("time");
  return filters.map((filter) => {
    const props = { filter, value: choices[filter.id] ?? null };
    return (
      <div key={filter.id} className={`${CONTROL_FRAME} pr-1 pl-2.5`}>
        <span className="truncate">{filterName(filter)}</span>
        {fixed.includes(filter.id) ? (
          <>
            <span className="max-w-44 truncate px-1 font-medium text-ink">{props.value}</span>
            <Lock role="img" aria-hidden={false} aria-label={t("fixed")} className="mr-1 size-3" />
          </>
        ) : filter.type === "date" ? (
          <DateControl {...props} />
        ) : (
          <SelectControl {...props} queried={options[filter.id]} />
        )}
      </div>
    );
  });
}
