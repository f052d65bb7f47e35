import ipaddr from "ipaddr.js";

/** Refuses plainly private addresses early, with a clear reason. A hostname's address is checked on connecting. */
export function isPrivate({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(host) ? ipaddr.process(host).range() !== "unicast" : /(^|\.)localhost\.?$/.test(host);
}
