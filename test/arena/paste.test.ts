import { expect, test } from "vitest";
import { isQuickToRead } from "../../src/arena/paste-thread.js";

const GAME = '[Red "alpha"]\n[Yellow "beta"]\n[Rules "8x7"]\n\n1. 4 4 2. 5 5 *\n';

test("only a short paste with few games and one board is read on the clocks' thread", () => {
  expect(["4453", GAME].map(isQuickToRead)).toEqual([true, true]);
  const costly = [GAME + GAME, "4453\n".repeat(100), "4".repeat(3000), '{"games":[1,2]}', "[[],1]"];
  expect(costly.filter(isQuickToRead)).toEqual([]);
});
