/** The built-in bots. One that `searches` keeps a thread busy, so it must not run on the referee's. */
export const HOUSE_BOTS = {
  random: { searches: false, description: "plays any legal move" },
  greedy: { searches: false, description: "wins, blocks and avoids gifts, but looks no further" },
  minimax: { searches: true, description: "alpha-beta search, about 20 ms a move" },
  mcts: { searches: true, description: "Monte Carlo tree search, about 20 ms a move" },
  perfect: { searches: true, description: "exact solver: flawless on 7x6, and elsewhere as far as it can see" },
} satisfies Record<string, { searches: boolean; description: string }>;

export type HouseBotName = keyof typeof HOUSE_BOTS;

export const isHouseBot = (name: string): name is HouseBotName => Object.hasOwn(HOUSE_BOTS, name);
