import { once } from "es-toolkit";

export const NAME_FONT = { size: 12, weight: 500 };
export const PORT_FONT = { size: 11, weight: 400 };

const NAME_CHARS = 34;
const PORT_CHARS = 17;

/** Abbreviations of interface names, as the devices write them. */
const SHORT_TYPES: Record<string, string> = {
  Ethernet: "Eth",
  FastEthernet: "Fa",
  GigabitEthernet: "Gi",
  TwoGigabitEthernet: "Tw",
  FiveGigabitEthernet: "Fi",
  TenGigabitEthernet: "Te",
  TwentyFiveGigE: "Twe",
  FortyGigabitEthernet: "Fo",
  HundredGigE: "Hu",
  XGigabitEthernet: "XGE",
  "Ten-GigabitEthernet": "XGE",
  "Port-channel": "Po",
  Management: "Ma",
};

/** Shortens a name in the middle, since similar names mostly differ at their ends. */
const shortened = (text: string, chars: number): string =>
  text.length > chars
    ? `${text.slice(0, Math.floor(chars / 2) - 1)}…${text.slice(-Math.ceil(chars / 2))}`
    : text;

export const portLabel = (port: string | null): string =>
  shortened(
    (port ?? "").replace(/^[A-Za-z-]+(?=\d)/, (type) =>
      Object.hasOwn(SHORT_TYPES, type) ? String(SHORT_TYPES[type]) : type,
    ),
    PORT_CHARS,
  );

/** The map shows where a device was seen, so a name such as `localhost on sw1 Ethernet1` need not. */
export const deviceLabel = (name: string): string =>
  shortened(name.replace(/ on \S+ \S*\d$/, "").replace(/^unknown \((.*…)\)$/, "? $1"), NAME_CHARS);

const ruler = once(() => ({
  pen: document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D,
  family: getComputedStyle(document.body).fontFamily,
}));

export function widthOf(text: string, { size, weight }: typeof NAME_FONT): number {
  const { pen, family } = ruler();
  pen.font = `${weight} ${size}px ${family}`;
  return Math.ceil(pen.measureText(text).width);
}
