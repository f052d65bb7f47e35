// The parts of OpenAPI 3.1 that the server's own document uses.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
}

export type Content = Record<string, { schema?: Schema }>;

interface OperationObject {
  summary?: string;
  tags?: string[];
  "x-access"?: string;
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema?: Schema }[];
  requestBody?: { content: Content };
  responses?: Record<string, { description: string; content?: Content }>;
}

export interface Operation extends OperationObject {
  method: string;
  path: string;
}

export interface OpenApiDocument {
  info: { version: string };
  paths: Record<string, Record<string, OperationObject>>;
  components?: { schemas?: Record<string, Schema> };
}

export const operationsOf = ({ paths }: OpenApiDocument): Operation[] =>
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );

const nameOf = (ref: string): string => ref.slice(ref.lastIndexOf("/") + 1);

const variantsOf = ({ anyOf, oneOf, allOf }: Schema): Schema[] | undefined => anyOf ?? oneOf ?? allOf;

export function typeOf(schema: Schema): string {
  if (schema.$ref) return nameOf(schema.$ref);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  const variants = variantsOf(schema);
  if (variants) return [...new Set(variants.map(typeOf))].join(schema.allOf ? " & " : " | ");
  const describe = (type: string): string => {
    if (type === "array") return `Array<${typeOf(schema.items ?? {})}>`;
    return type === "string" ? (schema.format ?? type) : type;
  };
  return [schema.type ?? "any"].flat().map(describe).join(" | ");
}

/** The objects that a schema can stand for, looking through references, lists and unions. */
export function shapesOf(schema: Schema, document: OpenApiDocument, seen: string[] = []): Schema[] {
  const { $ref, items, properties } = schema;
  if (properties) return [schema];
  if ($ref) {
    const target = document.components?.schemas?.[nameOf($ref)];
    return target && !seen.includes($ref) ? shapesOf(target, document, [...seen, $ref]) : [];
  }
  const inner = items ? [items] : (variantsOf(schema) ?? []);
  return [...new Set(inner.flatMap((each) => shapesOf(each, document, seen)))];
}

export function curlFor({ method, path, requestBody, "x-access": access }: Operation): string {
  return [
    `curl -X ${method} '${location.origin}${path}'`,
    ...(access === "public" ? [] : ['-H "x-api-key: $KEY"']),
    ...(requestBody ? ["-H 'content-type: application/json' -d @body.json"] : []),
  ].join(" \\\n  ");
}
