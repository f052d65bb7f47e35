export interface CallChunk {
  index: number;
  id?: string;
  name?: string;
  args: string;
}

/** What one chunk added. */
export interface Delta {
  text: string;
  reasoning: string;
  calls: CallChunk[];
}

export function joinDeltas(earlier: Delta | undefined, later: Delta): Delta {
  const calls = new Map<number, CallChunk>();
  for (const piece of [...(earlier?.calls ?? []), ...later.calls]) {
    const start = calls.get(piece.index);
    calls.set(piece.index, { ...start, ...piece, args: (start?.args ?? "") + piece.args });
  }
  return {
    text: (earlier?.text ?? "") + later.text,
    reasoning: (earlier?.reasoning ?? "") + later.reasoning,
    calls: [...calls.values()],
  };
}
