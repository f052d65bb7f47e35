// A started Python's memory, which restores in milliseconds where starting takes seconds. Most of it is zeros,
// so a snapshot is a count of blocks, a flag for each, and then only the blocks that hold something.

const BLOCK_BYTES = 4096;
const COUNT_BYTES = 4;

export function takeSnapshot(memory: WebAssembly.Memory): Uint8Array {
  const blocks = Array.from(
    { length: memory.buffer.byteLength / BLOCK_BYTES },
    (_, index) => new Uint8Array(memory.buffer, index * BLOCK_BYTES, BLOCK_BYTES),
  );
  const flags = blocks.map((block) => Number(block.some((byte) => byte !== 0)));
  const used = blocks.filter((_, index) => flags[index]);
  const start = COUNT_BYTES + flags.length;
  const snapshot = new Uint8Array(start + used.length * BLOCK_BYTES);
  new DataView(snapshot.buffer).setUint32(0, flags.length);
  snapshot.set(flags, COUNT_BYTES);
  for (const [index, block] of used.entries()) snapshot.set(block, start + index * BLOCK_BYTES);
  return snapshot;
}

export function restoreSnapshot(memory: WebAssembly.Memory, snapshot: Uint8Array): void {
  const heap = new Uint8Array(memory.buffer);
  const count = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(0);
  if (count * BLOCK_BYTES !== heap.length)
    throw new Error("Python's memory grew before its snapshot was taken");
  const flags = snapshot.subarray(COUNT_BYTES, COUNT_BYTES + count);
  let from = COUNT_BYTES + flags.length;
  for (const [index, isUsed] of flags.entries()) {
    const at = index * BLOCK_BYTES;
    if (isUsed) heap.set(snapshot.subarray(from, from + BLOCK_BYTES), at);
    else heap.fill(0, at, at + BLOCK_BYTES);
    from += isUsed * BLOCK_BYTES;
  }
}
