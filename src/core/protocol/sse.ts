export interface Frame {
  id?: number | string;
  event: string;
  data: unknown;
}

export const SSE_HEADERS = {
  "content-type": "text/event-stream; charset=utf-8",
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};

export const SSE_HEARTBEAT = ": heartbeat\n\n";

export function encodeFrame({ id, event, data }: Frame): string {
  // A sub-agent's event name holds a call id, which a provider chose.
  const name = event.replace(/[\r\n]/g, "");
  return `event: ${name}\ndata: ${JSON.stringify(data)}\n${id === undefined ? "" : `id: ${id}\n`}\n`;
}
