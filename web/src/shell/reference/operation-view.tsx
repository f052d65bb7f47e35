import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { type Content, curlFor, type OpenApiDocument, type Operation, typeOf } from "./openapi.ts";
import { SchemaField, SchemaView } from "./schema-view.tsx";

const METHOD_COLOURS: Record<string, string> = {
  GET: "text-good",
  POST: "text-accent",
  DELETE: "text-danger",
};

function Body({
  title,
  content = {},
  document,
}: {
  title: string;
  content?: Content;
  document: OpenApiDocument;
}): ReactNode {
  return (
    <div>
      <h3 className="font-medium">{title}</h3>
      {Object.entries(content).map(([mediaType, { schema = {} }]) => (
        <div key={mediaType}>
          <code className="text-muted text-xs">{`${mediaType} · ${typeOf(schema)}`}</code>
          <SchemaView schema={schema} document={document} />
        </div>
      ))}
    </div>
  );
}

export function OperationView({
  operation,
  document,
}: {
  operation: Operation;
  document: OpenApiDocument;
}): ReactNode {
  const { t } = useTranslation("reference");
  const {
    method,
    path,
    summary,
    parameters = [],
    requestBody,
    responses = {},
    "x-access": access,
  } = operation;
  // Errors look the same on every route, and the top of the page describes them.
  const successes = Object.entries(responses).filter(([status]) => status !== "default");
  return (
    <Disclosure
      summaryClassName="w-full px-4 py-2.5 -outline-offset-2 hover:bg-panel"
      summary={
        <>
          <code
            className={clsx("w-13 shrink-0 font-semibold text-xs", METHOD_COLOURS[method] ?? "text-caution")}
          >
            {method}
          </code>
          <span className="min-w-0 flex-1">
            <code className="wrap-anywhere block text-[13px]">{path}</code>
            <span className="text-muted">{summary}</span>
          </span>
          <span className="rounded-full bg-wash px-2 py-0.5 text-muted text-xs max-sm:hidden">{access}</span>
        </>
      }
    >
      <div className="flex flex-col gap-4 px-4 pt-2 pb-4">
        <CodeBlock code={curlFor(operation)} language="bash" title={t("access", { access })} />
        {parameters.length > 0 && (
          <div>
            <h3 className="font-medium">{t("parameters")}</h3>
            <ul className="mt-2 divide-y rounded-lg border px-3">
              {parameters.map(({ name, in: place, required, description, schema }) => (
                <SchemaField
                  key={`${place} ${name}`}
                  name={place === "path" ? `{${name}}` : name}
                  required={required}
                  schema={{ description, ...schema }}
                  document={document}
                />
              ))}
            </ul>
          </div>
        )}
        {requestBody && <Body title={t("requestBody")} content={requestBody.content} document={document} />}
        {successes.map(([status, { content }]) => (
          <Body key={status} title={t("response", { status })} content={content} document={document} />
        ))}
      </div>
    </Disclosure>
  );
}
