/** `randomUUID` is missing from a page served over plain HTTP on a LAN. */
export const randomId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");
