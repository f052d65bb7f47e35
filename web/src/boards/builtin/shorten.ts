// Cuts labels to a width where it loses least. Hosts and interfaces often differ only at the end.

/** How much of a cut label is its start, in order of preference. */
const HEAD_SHARES = [1, 0.5, 0];
const NAMES_TRIED = 60;

let pen: OffscreenCanvasRenderingContext2D | null | undefined;

/** Gives a function that makes any of `names` fit `width` pixels. */
export function shortener(names: string[], width: number, fontSize: number): (name: string) => string {
  const font = `${fontSize}px ${getComputedStyle(document.body).fontFamily}`;
  function fits(text: string): boolean {
    pen ??= new OffscreenCanvas(1, 1).getContext("2d");
    if (pen && pen.font !== font) pen.font = font;
    return (pen?.measureText(text).width ?? 0) <= width;
  }
  function cut(name: string, headShare: number): string {
    if (fits(name)) return name;
    const letters = [...name];
    const keeping = (count: number): string => {
      const head = Math.floor(count * headShare);
      return letters.toSpliced(head, letters.length - count, "…").join("");
    };
    let [low, high] = [1, letters.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (fits(keeping(middle))) low = middle;
      else high = middle - 1;
    }
    return keeping(low);
  }
  const tried = names.slice(0, NAMES_TRIED);
  const distinct = HEAD_SHARES.map((share) => new Set(tried.map((name) => cut(name, share))).size);
  const best = HEAD_SHARES[distinct.indexOf(Math.max(...distinct))] ?? 1;
  return (name) => cut(name, best);
}
