// A PDF stores form fields and comments apart from the page's text. This inserts them where they are shown.

import { maxBy, minBy } from "es-toolkit";
import { mentionsSecret } from "../../../shared/secrets/names.ts";

/** As much of pdf.js's text item as is used here. */
export interface TextRun {
  str: string;
  hasEOL: boolean;
  transform: number[];
}

/** As much of pdf.js's annotation as is used here. `rect` is left, bottom, right and top. */
export interface Annotation {
  subtype: string;
  rect: number[];
  contentsObj?: { str: string };
  fieldType?: string;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  exportValue?: string;
  buttonValue?: string;
  checkBox?: boolean;
  radioButton?: boolean;
  pushButton?: boolean;
  password?: boolean;
  hidden?: boolean;
}

/** A label's baseline is often a little under its field. */
const SLACK_POINTS = 3;

function fieldText({ fieldValue, options = [], ...field }: Annotation): string {
  if (field.checkBox)
    return fieldValue && fieldValue !== "Off" && fieldValue === field.exportValue ? "checked" : "not checked";
  if (field.radioButton)
    return `${field.buttonValue}, ${fieldValue === field.buttonValue ? "chosen" : "not chosen"}`;
  const shown = (value: string): string =>
    options.find(({ exportValue }) => exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(", ");
}

/** `label` is the nearest text. If it names a secret, it replaces a name such as Text1, so the value is hidden. */
function textOf(annotation: Annotation, label = ""): string {
  const { subtype, alternativeText, fieldName, fieldType, pushButton, password, hidden } = annotation;
  if (subtype !== "Widget") {
    const text = /^(Link|Popup)$/.test(subtype) ? "" : annotation.contentsObj?.str.trim();
    return text ? `[${subtype === "FreeText" ? "" : "comment: "}${text}]` : "";
  }
  const value = pushButton || password || hidden || fieldType === "Sig" ? "" : fieldText(annotation).trim();
  const name = mentionsSecret(label) ? label : alternativeText || fieldName || "field";
  return value && `[${name.replace(/[:：]?\s*$/, "")}: ${value}]`;
}

const xOf = ({ transform }: TextRun): number => transform[4] ?? 0;
const yOf = ({ transform }: TextRun): number => transform[5] ?? 0;

/** Text that goes before a run, after it, or on a line below it. */
type Around = [before: string, after: string, below: string];

export function pageText(runs: TextRun[], annotations: Annotation[]): string {
  const written = runs.filter(({ str }) => str.trim());
  const around = new Map<TextRun | undefined, Around>();
  const inReadingOrder = annotations.toSorted(
    ({ rect: a }, { rect: b }) => Math.round(b[3] ?? 0) - Math.round(a[3] ?? 0) || (a[0] ?? 0) - (b[0] ?? 0),
  );
  for (const annotation of inReadingOrder) {
    if (!textOf(annotation)) continue;
    const [left = 0, bottom = 0, , top = 0] = annotation.rect;
    const beside = written.filter((run) => yOf(run) >= bottom - SLACK_POINTS && yOf(run) < top);
    const onLeft = maxBy(
      beside.filter((run) => xOf(run) <= left),
      xOf,
    );
    const onRight = minBy(beside, xOf);
    const anchor = onLeft ?? onRight ?? minBy(written.filter((run) => yOf(run) >= top).reverse(), yOf);
    const text = textOf(annotation, anchor?.str).replace(/\r\n?/g, "\n");
    const texts = around.get(anchor) ?? ["", "", ""];
    if (onLeft) texts[1] += ` ${text}`;
    else if (onRight) texts[0] += `${text} `;
    else texts[2] += `\n${text}`;
    around.set(anchor, texts);
  }
  const lines = runs.map((run) => {
    const [before = "", after = "", below = ""] = around.get(run) ?? [];
    return before + run.str + after + below + (run.hasEOL ? "\n" : "");
  });
  const first = around.get(undefined)?.[2].trimStart();
  return (first ? `${first}\n` : "") + lines.join("");
}
