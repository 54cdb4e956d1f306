/** A span of a chat's history in Unix milliseconds, both ends included. From 0 means from the chat's start. */
export interface Stretch {
  from: number;
  to: number;
}

/** Adds to a sorted list of separate stretches, joining those that overlap or touch. */
export function addStretch(list: readonly Stretch[], added: Stretch): Stretch[] {
  if (!isSpan(added)) return [...list];
  const earlier = list.filter(({ to }) => to + 1 < added.from);
  const later = list.filter(({ from }) => from - 1 > added.to);
  const joined = [added, ...list.slice(earlier.length, list.length - later.length)];
  const from = Math.min(...joined.map((stretch) => stretch.from));
  const to = Math.max(...joined.map((stretch) => stretch.to));
  return [...earlier, { from, to }, ...later];
}

export function covers(list: readonly Stretch[], wanted: Stretch): boolean {
  return list.some(({ from, to }) => from <= wanted.from && wanted.to <= to);
}

/** The parts of `wanted` that the list leaves out, oldest first. */
export function holesIn(list: readonly Stretch[], wanted: Stretch): Stretch[] {
  const holes: Stretch[] = [];
  let from = wanted.from;
  for (const held of list) {
    holes.push({ from, to: Math.min(held.from - 1, wanted.to) });
    if (held.to >= wanted.to) return holes.filter(isSpan);
    from = Math.max(from, held.to + 1);
  }
  return [...holes, { from, to: wanted.to }].filter(isSpan);
}

function isSpan({ from, to }: Stretch): boolean {
  return from <= to;
}
