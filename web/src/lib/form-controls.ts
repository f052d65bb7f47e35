// Reads and sets a form's fields as a user would, so that it does not matter whether React controls them.

export type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const NEVER_KEPT = ["password", "file", "hidden"];

/** The named fields whose values may be kept. */
export const controlsOf = (form: HTMLFormElement): Control[] =>
  [...form.querySelectorAll<Control>("input[name], textarea[name], select[name]")].filter(
    ({ type }) => !NEVER_KEPT.includes(type),
  );

const isCheckbox = (control: Control): control is HTMLInputElement & { type: "checkbox" } =>
  control.type === "checkbox";

export const readControl = (control: Control): string =>
  isCheckbox(control) ? String(control.checked) : control.value;

export function setControl(control: Control, value: string): void {
  if (readControl(control) === value) return;
  if (isCheckbox(control)) {
    control.click();
    return;
  }
  if ("options" in control && ![...control.options].some((option) => option.value === value)) return;
  // React tracks values through the element's own setter and would ignore the event, so this uses the prototype's.
  Reflect.set(Object.getPrototypeOf(control), "value", value, control);
  control.dispatchEvent(new Event("change", { bubbles: true }));
}
