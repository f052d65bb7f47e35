import type { SlashCommand } from "../../../shared/slash-commands.ts";

/**
 * The JSON is a write's body, or a read's parameters. It is passed on as text, so that the gate reports a syntax error.
 */
function apiArguments(rest: string): string {
  const [head = "", service, method = "GET", path] =
    /^(\S*)(?:\s+(get|head|post|put|patch|delete)(?!\S))?(?:\s+([^\s{[]\S*))?/i.exec(rest) ?? [];
  const json = rest.slice(head.length).trim();
  const isRead = /^(get|head)$/i.test(method);
  const named = JSON.stringify({
    service,
    method: method.toUpperCase(),
    path,
    page_size: isRead ? -1 : undefined,
  });
  return json ? `${named.slice(0, -1)},"${isRead ? "params" : "body"}":${json}}` : named;
}

export const slashCommands: SlashCommand[] = [
  {
    name: "api",
    usage: "/api SERVICE [METHOD] PATH [json]",
    example: "/api sample-inventory /devices",
    toCall: (rest) => ({ tool: "api_request", args: apiArguments(rest) }),
  },
  {
    name: "plan",
    usage: "/plan JSON",
    example:
      '/plan {"title": "Move R3", "steps": [{"service": "sample-inventory", "method": "PATCH", "path": "/devices/3", "body": {"site": "branch"}}]}',
    toCall: (rest) => ({ tool: "propose_plan", args: rest }),
  },
];
