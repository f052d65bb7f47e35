import { sumBy } from "es-toolkit";
import { formatBytes, LIMITS } from "../../../../shared/limits.ts";
import type { ParsedRow, ParsedValue } from "../../contract/parsers.ts";
import { fail } from "./errors.ts";
import type { Budget } from "./regex/match.ts";
import type { Value } from "./template.ts";

interface Slot extends Value {
  column: string;
  text: string | null;
  list: Extract<ParsedValue, unknown[]>;
}

const isFilled = (value: ParsedValue | undefined): boolean => Boolean(value?.length);

function lacksRequired({ options, text, list }: Slot): boolean {
  const required = options.indexOf("Required");
  return required >= 0 && !isFilled(options.slice(0, required).includes("List") ? list : text);
}

const cellOf = ({ options, text, list }: Slot): ParsedValue =>
  options.includes("List") ? [...list] : (text ?? "");

/** The record that is being filled, and the rows so far. */
export class Records {
  readonly rows: ParsedRow[] = [];
  readonly #slots: Slot[];
  readonly #byName: Map<string, Slot>;
  #chars = 0;

  constructor(values: Value[]) {
    this.#slots = values.map((value) => ({
      ...value,
      column: value.name.toLowerCase(),
      text: null,
      list: [],
    }));
    this.#byName = new Map(this.#slots.map((slot) => [slot.name, slot]));
  }

  assign(name: string, text: string | null, budget: Budget): void {
    const slot = this.#byName.get(name);
    if (!slot) return;
    slot.text = text;
    if (slot.options.includes("List")) {
      const parts = text === null ? undefined : slot.nested?.(text, budget);
      slot.list.push(parts ? Object.fromEntries(parts) : text);
    }
    if (!text || !slot.options.includes("Fillup")) return;
    for (let index = this.rows.length - 1; index >= 0; index--) {
      const row = this.rows[index];
      if (!row || isFilled(row[slot.column])) break;
      row[slot.column] = text;
      this.#count(text.length);
    }
  }

  clear({ keepsFilldown }: { keepsFilldown: boolean }): void {
    for (const slot of this.#slots) {
      if (keepsFilldown && slot.options.includes("Filldown")) continue;
      slot.text = null;
      slot.list = [];
    }
  }

  record(): void {
    const slots = this.#slots;
    if (slots.every(({ text, list }) => text === null && list.length === 0)) return;
    if (!slots.some(lacksRequired)) {
      const cells = slots.map((slot) => [slot.column, cellOf(slot)] as const);
      this.#count(sumBy(cells, (cell) => JSON.stringify(cell).length));
      this.rows.push(Object.fromEntries(cells));
    }
    this.clear({ keepsFilldown: true });
  }

  /** `Filldown` and `Fillup` can make far more than the text held. */
  #count(chars: number): void {
    this.#chars += chars;
    if (this.#chars > LIMITS.resultBytes || this.rows.length >= LIMITS.resultRows)
      fail(
        `The rows are over the limit of ${LIMITS.resultRows.toLocaleString("en")}, or ${formatBytes(LIMITS.resultBytes)}.`,
      );
  }
}
