import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Filter } from "../../../src/modules/boards/contract/boards.ts";
import type { FilterChoices } from "./use-board-data.ts";

const CONTROL =
  "h-full min-w-0 max-w-44 truncate rounded-md bg-raised px-1 font-medium text-base text-ink md:text-[13px]";

interface FilterBarProps {
  filters: Filter[];
  choices: FilterChoices;
  onChange(choices: FilterChoices): void;
}

export function FilterBar({ filters, choices, onChange }: FilterBarProps): ReactNode {
  const { t } = useTranslation("boards");
  return filters.map((filter) => {
    const name = filter.label ?? filter.id;
    const value = choices[filter.id] ?? "";
    const options = filter.type === "select" && Array.isArray(filter.options) ? filter.options : [];
    const choose = (choice: string | number | undefined): void =>
      onChange({ ...choices, [filter.id]: choice ?? null });
    return (
      <div
        key={filter.id}
        className="flex h-8 max-w-full items-center gap-1 rounded-lg border bg-raised pr-1 pl-2.5 text-[13px] text-muted"
      >
        <span className="truncate">{name}</span>
        {filter.type === "date" ? (
          <input
            type="date"
            aria-label={name}
            max="9999-12-31"
            defaultValue={value}
            className={CONTROL}
            onChange={({ target }) => choose(target.value || undefined)}
          />
        ) : (
          // An option may be a number, which a select would turn into text.
          <select
            aria-label={name}
            value={options.indexOf(value)}
            className={CONTROL}
            onChange={({ target }) => choose(options[Number(target.value)])}
          >
            <option value={-1}>{t("all")}</option>
            {[...options.entries()].map(([at, option]) => (
              <option key={at} value={at}>
                {option}
              </option>
            ))}
          </select>
        )}
      </div>
    );
  });
}
