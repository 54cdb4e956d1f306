/** Deals `total` out among chats in turn, up to each one's count, so that a busy one does not crowd out the rest. */
export function shares(counts: readonly number[], total: number): number[] {
  if (total >= counts.reduce((sum, count) => sum + count, 0)) return [...counts];
  const dealt = counts.map(() => 0);
  for (let index = 0, left = total; left > 0; index = (index + 1) % counts.length) {
    if (dealt[index] === counts[index]) continue;
    dealt[index]!++;
    left--;
  }
  return dealt;
}
