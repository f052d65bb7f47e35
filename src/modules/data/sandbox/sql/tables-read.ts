import type { QualifiedName, Select } from "sqlite3-parser";
import type { TableReference } from "../../contract/jobs.ts";
import { parseStmt } from "./strict/index.ts";

/** SQLite ignores the case of ASCII letters only. */
const folded = (name: string): string => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** The stored tables that a statement reads, which leaves out its inputs and WITH tables. None if it cannot be parsed. */
export function tablesRead({ sql, inputs }: { sql: string; inputs: string[] }): TableReference[] {
  const parsed = parseStmt(sql, { allowTrailing: true });
  const found: TableReference[] = [];
  const waiting: [node: object, common: string[]][] = parsed.status === "ok" ? [[parsed.root, inputs]] : [];
  for (const [node, outer] of waiting) {
    const type = "type" in node ? node.type : undefined;
    const ctes = type === "Select" ? (node as Select).with?.ctes : undefined;
    const own = ctes?.map(({ tblName }) => folded(tblName.text)) ?? [];
    const common = own.length > 0 ? [...outer, ...own] : outer;
    if (type === "QualifiedName") {
      const { dbName, objName } = node as QualifiedName;
      const table = folded(objName.text);
      if (dbName || !common.includes(table)) found.push({ schema: dbName && folded(dbName.text), table });
    }
    for (const inner of Object.values(node)) if (inner instanceof Object) waiting.push([inner, common]);
  }
  return found;
}
