import type { WidgetFiles } from "../../contract/custom-widgets.ts";

const COMPONENT = `interface Props {
  rows: Record<string, string | number | null>[];
  config: { label: string; value: string };
}

export default function Widget({ rows, config }: Props) {
  const most = Math.max(1, ...rows.map((row) => Number(row[config.value])));
  return (
    <div style={{ display: "grid", gap: 8 }}>
      {rows.map((row) => (
        <div>
          {row[config.label]}: {row[config.value]}
          <div style={{ height: 6, width: \`\${(100 * Number(row[config.value])) / most}%\`, background: "var(--accent)" }} />
        </div>
      ))}
    </div>
  );
}
`;

/** The starter files for a new widget. They pass the check as they are. */
export function scaffoldFiles(name: string, description: string): WidgetFiles {
  const manifest = {
    name,
    description,
    schema: {
      type: "object",
      properties: {
        label: { type: "string", column: "label", description: "Each item's name" },
        value: { type: "string", column: "measure", description: "Its figure" },
      },
      required: ["label", "value"],
      additionalProperties: false,
    },
    example: {
      data: {
        rows: [
          { team: "North", done: 72 },
          { team: "South", done: 45 },
        ],
      },
      config: { label: "team", value: "done" },
    },
    size: { width: 400, height: 280 },
  };
  return { "manifest.json": `${JSON.stringify(manifest, null, 2)}\n`, "widget.tsx": COMPONENT };
}
