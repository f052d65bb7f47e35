// Compares port names. A device's names for its own ports are reliable, and those that its neighbour lists are less so.
import { portKey } from "../../../contract/network-names.ts";

const PORT_NAME =
  /^(?:\d{0,3}[a-z-]{0,30} ?\d+(?:\/\d+)+|(?:[a-z-]{0,20}eth(?:er|ernet)?|e|en[a-z]|swp|port|mgmt|management|fxp|em|me) ?\d+)(?:[.:]\d+)?$/i;

const BUNDLE =
  /^(?:port-?channel|po|ae|bond|be|bundle-ether|eth-trunk|(?:bridge|route)-aggregation|bagg|ragg|lag) ?\d/i;

/** False for a description, a bare number or a MAC address, which several ports may share. */
export const isPortName = (written: string): boolean => PORT_NAME.test(written);

export const isBundle = (port: string): boolean => BUNDLE.test(port);

/** A subinterface is on its parent's cable. */
export const cableKey = (port: string): string => portKey(port).replace(/(?<=\d)\.\d+$/, "");

export const numbersOf = (port: string): string => /\d+(?:[/:]\d+)*$/.exec(cableKey(port))?.[0] ?? "";

/**
 * Scores the port name that a neighbour lists against a real port: 2 if equal, 1 if only the type's spelling differs, 0
 * if it is not a port name, and -10 if it names another port.
 */
export function portFit(told: string, port: string): number {
  if (cableKey(told) === cableKey(port)) return 2;
  if (!isPortName(told)) return 0;
  return numbersOf(told) === numbersOf(port) ? 1 : -10;
}
