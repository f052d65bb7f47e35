/** Lets one job run at a time. Owners take turns, so that one with many jobs cannot hold up the rest. */
export function createFairQueue() {
  /** In the order in which owners are served. */
  const waiting = new Map<string, (() => void)[]>();
  let isTaken = false;

  function passOn(lastOwner: string): void {
    const others = waiting.get(lastOwner) ?? [];
    waiting.delete(lastOwner);
    if (others.length > 0) waiting.set(lastOwner, others);
    const next = [...waiting.values()].find((jobs) => jobs.length > 0)?.shift();
    isTaken = next !== undefined;
    next?.();
  }

  return async function enqueue<T>(owner: string, job: () => Promise<T>): Promise<T> {
    if (isTaken) await new Promise<void>((go) => waiting.set(owner, [...(waiting.get(owner) ?? []), go]));
    isTaken = true;
    try {
      return await job();
    } finally {
      passOn(owner);
    }
  };
}
