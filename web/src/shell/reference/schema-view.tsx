import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Disclosure } from "../../ui/disclosure.tsx";
import { type OpenApiDocument, type Schema, shapesOf, typeOf } from "./openapi.ts";

interface SchemaProps {
  schema: Schema;
  document: OpenApiDocument;
}

export function SchemaField({
  name,
  required,
  schema,
  document,
}: SchemaProps & { name: string; required?: boolean }): ReactNode {
  const { t } = useTranslation("reference");
  return (
    <li className="py-2">
      <div className="wrap-anywhere flex flex-wrap items-baseline gap-x-2 text-xs">
        <code className="font-medium text-[13px]">{name}</code>
        <code className="text-muted">{typeOf(schema)}</code>
        {required && <span className="text-caution">{t("required")}</span>}
        {schema.default !== undefined && (
          <span className="text-muted">{t("default", { value: JSON.stringify(schema.default) })}</span>
        )}
      </div>
      {schema.description && <p className="mt-0.5 text-muted">{schema.description}</p>}
      {shapesOf(schema, document).length > 0 && (
        <Disclosure summary={t("fields")} summaryClassName="text-accent text-xs">
          <SchemaView schema={schema} document={document} />
        </Disclosure>
      )}
    </li>
  );
}

/** Nested fields are drawn only when opened, so a schema that refers to itself is no trouble. */
export function SchemaView({ schema, document }: SchemaProps): ReactNode {
  return [...shapesOf(schema, document).entries()].map(([variant, { properties = {}, required }]) => (
    <ul key={variant} className="mt-2 divide-y rounded-lg border px-3">
      {Object.entries(properties).map(([name, field]) => (
        <SchemaField
          key={name}
          name={name}
          required={required?.includes(name)}
          schema={field}
          document={document}
        />
      ))}
    </ul>
  ));
}
