import { FILE_LIMITS } from "../contract/limits.ts";

/** HTML allows 1,000 columns to a cell. */
const MAX_SPAN = 1000;

export interface TableCell {
  text: string;
  columns: number;
  rows: number;
}

const oneLine = (text: string): string =>
  text
    .replace(/^```$/gm, "")
    .trim()
    .replace(/\s*\n\s*/g, " <br> ")
    .replaceAll("|", "\\|");

/** A line for each row. A merged cell is repeated wherever it reaches, so that each line can be read alone. */
export function tableText(rows: TableCell[][]): string {
  if (rows.every((cells) => cells.length <= 1))
    return rows
      .flat()
      .map(({ text }) => text.trim())
      .join("\n\n");
  const fromAbove: { text: string; lastRow: number }[] = [];
  let table = "";
  for (const [at, cells] of rows.entries()) {
    const line = Array.from(fromAbove, (cell) => (cell && cell.lastRow >= at ? cell.text : undefined));
    let column = 0;
    for (const cell of cells) {
      const text = oneLine(cell.text);
      while (line[column] !== undefined) column++;
      // A cell that is alone in its row is a heading or a remark, and no column's value.
      const isAlone = cells.length === 1 && line.every((other) => other === undefined);
      for (let part = 0; part < Math.min(cell.columns, MAX_SPAN); part++, column++) {
        line[column] = isAlone && part > 0 ? "" : text;
        if (cell.rows > 1) fromAbove[column] = { text, lastRow: at + cell.rows - 1 };
      }
    }
    for (const text of line.slice(0, line.findLastIndex((text) => text !== undefined) + 1)) {
      // Repeating merged cells can make the text huge. `readDocument` cuts it at the limit, and adds a note.
      if (table.length > FILE_LIMITS.documentChars) return table;
      table += `${text ?? ""} | `;
    }
    table += "\n";
  }
  return table.replaceAll(" \n", "\n").trimEnd();
}
