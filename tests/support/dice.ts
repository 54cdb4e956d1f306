import { seeded } from "../../demo/account/world/generate.ts";

/** Choices that one seed always repeats. */
export class Dice {
  readonly below: (bound: number) => number;

  constructor(seed: number) {
    this.below = seeded(seed);
  }

  /** From 1 to `most`, with each order of magnitude as likely as another. */
  size(most: number): number {
    return Math.floor((most + 1) ** (this.below(2 ** 20) / 2 ** 20));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return items.map((item) => ({ item, place: this.below(2 ** 32) })).sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }
}
