/** Whether one letter added, dropped or changed, or two swapped, turns `typed` into `word`. */
export function isOneSlipFrom(typed: string, word: string): boolean {
  if (typed === word) return false;
  let same = 0;
  while (typed[same] === word[same]) same++;
  const [a, b] = [typed.slice(same), word.slice(same)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return isSwap || a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1);
}
