import ipaddr from "ipaddr.js";

/** Catches the plain cases early, with a clear reason. Names are judged when they are connected to. */
export function isPrivate({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(host) ? ipaddr.process(host).range() !== "unicast" : /(^|\.)localhost\.?$/.test(host);
}
