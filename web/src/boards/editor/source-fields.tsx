import { clsx } from "clsx";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { selectAll, selectDistinct } from "../../data/public.ts";
import { useList } from "../../lib/queries.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Field, LinesField, SelectField } from "../../ui/fields.tsx";
import {
  isPromqlPath,
  PROMETHEUS_PATHS,
  type Query,
  queryOf,
  SAVED_ROWS,
  type SourceForm,
  TABLES,
} from "./source-form.ts";

const CODE = { spellCheck: false, autoCapitalize: "off", autoComplete: "off", className: "field font-mono" };
const QUERY_BOX = { ...CODE, className: "field field-sizing-content max-h-56 min-h-20 font-mono" };

const LABEL_VALUES_PATH = "/api/v1/label/instance/values";

const DATABASES = ["postgres", "mysql"];

interface QueryProps {
  query: Query;
  onChange(change: Partial<Query>): void;
  /** The filters and times that a query can use. */
  names: string[];
}

const inSql = (names: string[]): string => names.map((name) => `:${name}`).join(", ");
const inBraces = (names: string[]): string => names.map((name) => `{{${name}}}`).join(", ");

function SqlField({
  query,
  onChange,
  names,
  label = "SQL",
  about,
}: QueryProps & { label?: string; about?: string }): ReactNode {
  const { t } = useTranslation("editor");
  return (
    <LinesField
      {...QUERY_BOX}
      className={clsx(QUERY_BOX.className, about && "min-h-0!")}
      label={label}
      hint={[about, t("canUse", { names: inSql(names) })].filter(Boolean).join(" ")}
      placeholder={about ? "SELECT * FROM source" : "SELECT …"}
      value={query.sql}
      onChange={({ target }) => onChange({ sql: target.value })}
    />
  );
}

/** Writes a first query: for a whole table, or for the values of one column. It is offered until one is typed. */
function QueryStarter({ query, onChange, isForOptions }: QueryProps & { isForOptions?: boolean }): ReactNode {
  const { t } = useTranslation("editor");
  const options = (useList("/tables").data ?? []).flatMap(({ name, columns }) =>
    isForOptions
      ? columns.map((column) => ({
          value: selectDistinct(name, column.name),
          label: `${name}.${column.name}`,
        }))
      : { value: selectAll(name), label: name },
  );
  if (options.length === 0 || (query.sql && !options.some(({ value }) => value === query.sql))) return null;
  return (
    <SelectField
      label={t(isForOptions ? "column" : "table")}
      value={query.sql}
      options={[{ value: "", label: t("chooseTable") }, ...options]}
      onChange={({ target }) => onChange({ sql: target.value })}
    />
  );
}

function ParamFields({ query: { params }, onChange, except }: QueryProps & { except?: number }): ReactNode {
  const { t } = useTranslation("editor");
  return (
    <div className="grid justify-items-start gap-2">
      {[...params.entries()]
        .filter(([at]) => at !== except)
        .map(([at, param]) => (
          <div key={at} className="grid w-full grid-cols-[2fr_3fr_auto] items-center gap-2">
            {(["name", "value"] as const).map((part) => (
              <input
                key={part}
                {...CODE}
                aria-label={t(`param_${part}`)}
                placeholder={t(`param_${part}`)}
                value={param[part]}
                onChange={({ target }) =>
                  onChange({ params: params.with(at, { ...param, [part]: target.value }) })
                }
              />
            ))}
            <IconButton
              icon={X}
              label={t("removeParam")}
              onClick={() => onChange({ params: params.toSpliced(at, 1) })}
            />
          </div>
        ))}
      <Button onClick={() => onChange({ params: [...params, { name: "", value: "" }] })}>
        <Plus />
        {t("addParam")}
      </Button>
    </div>
  );
}

function Reshaping(props: QueryProps): ReactNode {
  const { t } = useTranslation("editor");
  return <SqlField {...props} label={t("sqlOverReply")} about={t("sqlOverReplyHint")} />;
}

function ApiFields(props: QueryProps): ReactNode {
  const { t } = useTranslation("editor");
  const { query, onChange, names } = props;
  return (
    <>
      <Field
        {...CODE}
        label={t("path")}
        hint={t("pathHint", { names: inBraces(names) })}
        placeholder="/…"
        value={query.path}
        onChange={({ target }) => onChange({ path: target.value })}
      />
      <ParamFields {...props} />
      <Reshaping {...props} />
    </>
  );
}

function PromqlFields(props: QueryProps): ReactNode {
  const { t } = useTranslation("editor");
  const { query, onChange, names } = props;
  const at = query.params.findIndex(({ name }) => name === "query");
  const write = (value: string): Query["params"] =>
    query.params.toSpliced(Math.max(at, 0), at < 0 ? 0 : 1, { name: "query", value });
  return (
    <>
      <LinesField
        {...QUERY_BOX}
        label="PromQL"
        hint={t("canUse", { names: inBraces(names) })}
        placeholder="sum by (instance) (rate(node_cpu_seconds_total[5m]))"
        value={query.params[at]?.value ?? ""}
        onChange={({ target }) => onChange({ params: write(target.value) })}
      />
      <Disclosure
        summary={t("moreOfQuery")}
        summaryClassName="text-muted hover:text-ink"
        suggestOpen={query.sql || query.params.length > 1 ? true : undefined}
      >
        <div className="grid gap-3 pt-1">
          <ParamFields {...props} except={at} />
          <Reshaping {...props} />
        </div>
      </Disclosure>
    </>
  );
}

interface SourceFieldsProps {
  form: SourceForm;
  onChange(form: SourceForm): void;
  /** The filters that a query may use. */
  filterIds: string[];
  hasSavedRows?: boolean;
  /** The rows are a filter's options. */
  isForOptions?: boolean;
}

/** Where rows come from, and the query for them. */
export function SourceFields({
  form,
  onChange,
  filterIds,
  hasSavedRows,
  isForOptions,
}: SourceFieldsProps): ReactNode {
  const { t } = useTranslation("editor");
  const services = useList("/services").data ?? [];
  const presetOf = (from: string): string => String(services.find(({ name }) => name === from)?.preset);
  const { from } = form;
  const query = queryOf(form);
  const props: QueryProps = {
    query,
    onChange: (change) =>
      onChange({ ...form, queries: { ...form.queries, [from]: { ...query, ...change } } }),
    names: [...filterIds, "time_from", "time_to", "time_step"],
  };

  function choose(chosen: string): void {
    const next = queryOf({ ...form, from: chosen });
    const usual = isForOptions ? LABEL_VALUES_PATH : PROMETHEUS_PATHS.range;
    const path = next.path || (presetOf(chosen) === "prometheus" ? usual : "");
    onChange({ ...form, from: chosen, queries: { ...form.queries, [chosen]: { ...next, path } } });
  }
  const sources = new Map([
    ...(hasSavedRows ? [[SAVED_ROWS, t("savedRows")] as const] : []),
    [TABLES, t("tables")],
    ...services.map(({ name }) => [name, name] as const),
  ]);
  // A service that has been removed is still what the widget names.
  if (!sources.has(from)) sources.set(from, from);
  const isPrometheus = presetOf(from) === "prometheus";
  const isPromql = isPrometheus && isPromqlPath(query.path);

  function queryFields(): ReactNode {
    if (from === SAVED_ROWS) return <p className="text-muted text-xs">{t("savedRowsHint")}</p>;
    if (from === TABLES || DATABASES.includes(presetOf(from))) return <SqlField {...props} />;
    return isPromql ? <PromqlFields {...props} /> : <ApiFields {...props} />;
  }

  return (
    <div className="grid min-w-0 gap-3">
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          label={t("source")}
          value={from}
          options={[...sources].map(([value, label]) => ({ value, label }))}
          onChange={({ target }) => choose(target.value)}
        />
        {from === TABLES && <QueryStarter {...props} isForOptions={isForOptions} />}
        {isPrometheus && !isForOptions && (
          <SelectField
            label={t("promqlMode")}
            value={isPromql ? query.path : ""}
            options={[
              { value: PROMETHEUS_PATHS.range, label: t("promql_range") },
              { value: PROMETHEUS_PATHS.instant, label: t("promql_instant") },
              { value: "", label: t("promql_other") },
            ]}
            onChange={({ target }) => props.onChange({ path: target.value })}
          />
        )}
      </div>
      {queryFields()}
    </div>
  );
}
