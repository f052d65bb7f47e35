import { sortBy } from "es-toolkit";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { NotDrawn, WidgetKind } from "../../../../src/modules/boards/contract/widgets.ts";
import type { JsonObject } from "../../../../src/shared/common.ts";
import { Button } from "../../ui/button.tsx";
import type { Columns } from "./choose.ts";
import { OptionField } from "./option-field.tsx";
import { optionsIn } from "./options.ts";

const USUAL_AGGREGATES = ["sum", "avg", "max", "last"] as const;

interface ConfigFieldsProps {
  kind: WidgetKind;
  config: JsonObject;
  columns: Columns;
  problem: NotDrawn | undefined;
  onChange(change: JsonObject): void;
}

/** Beside the preview, the field may be out of sight. The page must not move while a query is typed. */
function reveal(element: HTMLElement | null): void {
  const isTyping = document.activeElement?.matches("input, textarea");
  if (!isTyping && matchMedia("(min-width: 64rem)").matches) element?.scrollIntoView({ block: "nearest" });
}

/** Why the rows cannot be drawn, with a button for each way out. */
function Remedies({
  problem,
  onChange,
}: { problem: NotDrawn } & Pick<ConfigFieldsProps, "onChange">): ReactNode {
  const { t } = useTranslation(["editor", "charts"]);
  const ways = [
    ...(problem.series ?? []).map((names) => ({
      label: t("splitBy", { names: names.join(" + ") }),
      change: { series: names.length > 1 ? names : names[0] },
    })),
    ...(problem.option === "aggregate" ? USUAL_AGGREGATES : []).map((aggregate) => ({
      label: t(`value_${aggregate}`),
      change: { aggregate },
    })),
  ];
  return (
    <div ref={reveal} role="alert" className="grid scroll-mb-4 gap-1.5 text-xs">
      <p className="text-danger">{t(`charts:problem_${problem.reason}`)}</p>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {ways.map(({ label, change }) => (
          <Button
            key={label}
            className="h-auto! min-h-7 shrink! px-2! text-left"
            onClick={() => onChange(change)}
          >
            {label}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** A kind's columns, then how their rows are joined, and then its other options. */
export function ConfigFields({ kind, config, columns, problem, onChange }: ConfigFieldsProps): ReactNode {
  const options = sortBy(optionsIn(kind.schema), [
    ({ name, schema }) => (schema.column ? 0 : name === "aggregate" ? 1 : 2),
  ]);
  return options.map((option) => (
    <div key={option.name} className="grid gap-1.5">
      <OptionField
        option={option}
        value={config[option.name]}
        onChange={(value) => onChange({ [option.name]: value })}
        columns={columns}
        isBuiltin={kind.source === "builtin"}
        isInvalid={problem?.option === option.name || undefined}
      />
      {problem?.option === option.name && <Remedies problem={problem} onChange={onChange} />}
    </div>
  ));
}
