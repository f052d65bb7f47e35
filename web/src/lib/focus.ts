/** Focuses the element if the one that had the focus is gone or disabled. Used as a ref, it runs when the element appears. */
export function catchFocus(element: HTMLElement | null): void {
  if (document.activeElement?.matches("body, :disabled") ?? true) element?.focus({ preventScroll: true });
}
