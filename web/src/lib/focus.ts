/** Takes the focus if whatever had it is gone or disabled. As a ref, it does so when the element appears. */
export function catchFocus(element: HTMLElement | null): void {
  if (document.activeElement?.matches("body, :disabled") ?? true) element?.focus({ preventScroll: true });
}
