import { resultsOf } from "../support/tenant.ts";

export const VIEWER_SENDS = /^post \/sql$/;

export const VIEWERS_TOOLS = ["execute_sql", "list_tables"];

export const params = ({ turn }) => ({ result_id: resultsOf(turn)[0].result_id });

export const bodies = () => [[/^\/results\/.*\/export$/, { format: "csv" }]];
