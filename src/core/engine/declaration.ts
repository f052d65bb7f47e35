import { mapValues } from "es-toolkit";
import { z } from "zod";
import type { ToolDeclaration } from "../models/api.ts";
import { portableSchema } from "./portable-schema.ts";
import type { Tool } from "./tool.ts";

const declarations = new WeakMap<Tool, ToolDeclaration>();

type Schema = z.core.JSONSchema.BaseSchema;

const MINOR_BOUNDS = ["pattern", "format", "minLength", "maxLength", "maxItems", "propertyNames"];

/** Drops what models seldom get wrong, since it costs tokens in every request. The gate still enforces it. */
function trim({ jsonSchema: schema }: { jsonSchema: Schema }): void {
  for (const keyword of MINOR_BOUNDS) delete schema[keyword];
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.minimum === 0) delete schema.minimum;
  if (schema.default === 0 || schema.default === "") delete schema.default;
}

/** An optional argument may be null for the models that fill in every one. The others can leave it out. */
function withoutNull({ anyOf, ...schema }: Schema): Schema {
  const forms = anyOf?.filter(({ type }) => type !== "null");
  const types = [schema.type].flat().filter((type) => type !== "null");
  if (forms) return forms.length === 1 ? { ...forms[0], ...schema } : { ...schema, anyOf: forms };
  return types.length === 1 ? { ...schema, type: types[0] } : schema;
}

function parametersOf({ schema }: Tool): Schema {
  const { $schema, ...whole } = z.toJSONSchema(schema, { io: "input", override: trim });
  const isOptional = (name: string): boolean => !whole.required?.includes(name);
  const trimmed = mapValues(whole.properties ?? {}, (property, name) =>
    typeof property === "object" && isOptional(name) ? withoutNull(property) : property,
  );
  return { ...whole, properties: trimmed };
}

/** The tool as a model is told of it. */
export function declarationOf(tool: Tool): ToolDeclaration {
  let declaration = declarations.get(tool);
  if (!declaration) {
    const { name, description, foreignSchema } = tool;
    declaration = foreignSchema
      ? { name, description, parameters: portableSchema(foreignSchema), isForeign: true }
      : { name, description, parameters: parametersOf(tool) };
    declarations.set(tool, declaration);
  }
  return declaration;
}
