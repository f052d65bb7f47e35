const IP_FIELD = /^((start_|end_)?address|prefix)$/;
const HARDWARE_FIELD = /^(mac_address|wwn)$/;

/** An IP or hardware address in the spelling that NetBox stores. Any other text stays as it is. */
export function asStored(field: string, text: string): string {
  if (HARDWARE_FIELD.test(field)) {
    const digits = text.replace(/[:.-]/g, "").toUpperCase();
    return /^([\dA-F]{12}|[\dA-F]{16})$/.test(digits) ? digits.replace(/..(?!$)/g, "$&:") : text;
  }
  const [, address, length] = (IP_FIELD.test(field) && /^([\da-f:.]+)(?:\/(\d+))?$/i.exec(text)) || [];
  if (!address) return text;
  if (!address.includes(":")) return `${address}/${length ?? 32}`;
  return `${URL.parse(`http://[${address}]`)?.hostname.slice(1, -1) ?? address}/${length ?? 128}`;
}
