import { newBoard, set, YAML } from "./support.ts";

export const PUBLIC = ["post /shared/board", "post /shared/board/data"];

export const VIEWER_SENDS = /^post \/boards\/(.*\/data|preview)$/;

export async function params({ victim, secret }) {
  const board = await newBoard(victim, YAML.replace("Hello", secret));
  const custom_widget_id = (await victim.ok("POST", "/widgets", { name: "Gauge", description: secret })).id;
  return {
    board_id: board.id,
    widget_id: "note",
    link_id: (await victim.ok("POST", `${board.path}/links`, {})).id,
    custom_widget_id,
    widget_type: custom_widget_id,
  };
}

export const bodies = async ({ victim, params }) => [
  [
    /^\/widgets\//,
    { files: (await victim.ok("GET", `/widgets/${params.custom_widget_id}`)).files, version: 1 },
  ],
  [/^\/boards\/preview/, { board_id: params.board_id, data: { sql: "SELECT 1" } }],
  [/^\/boards\//, { yaml: YAML, revision: 1, edits: [set("meta.title", "Mine")], type: "table" }],
];
