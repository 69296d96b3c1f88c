/**
 * What each trait of a move adds to its rating: a base, and what is added to that if the mover is the second
 * player, if it is trying to prove a win, and from `LATE_STONES` on. They were fitted so that the move with the
 * cheapest proof tends to come first. They change how long a search takes, never what it finds.
 */
export const WEIGHTS = {
  row1: [-5, -1, 15, -36],
  row2: [-7, 6, 1, -15],
  row3: [8, 0, -15, -4],
  row4: [17, 3, 3, -22],
  row5: [-10, -7, -5, 30],
  row6: [-4, 1, 12, 23],
  centreColumn: [11, -9, -10, 21],
  innerColumn: [0, -2, -4, 5],
  outerColumn: [-1, 3, 1, -7],
  edgeColumn: [-9, 8, 12, -12],
  oddThreats: [32, 0, -19, -6],
  evenThreats: [40, -1, 0, 8],
  threatsOneUp: [67, 13, 10, 7],
  threatsTwoUp: [41, 11, 16, 2],
  stackedThreats: [21, 18, 55, 14],
  shadowedThreats: [-32, 27, 5, 19],
  forcing: [84, 14, -9, 9],
  wastesThreat: [-16, -18, -11, -30],
  underOwnThreat: [22, 1, -2, -1],
  underRivalThreat: [-22, 14, 11, 11],
  onOwnStone: [23, 1, 14, -28],
  ownStarted: [14, 2, 3, 0],
  ownAligned: [16, -8, 1, 0],
  rivalStarted: [12, 0, -1, 0],
  rivalHalfDone: [18, -18, -6, 0],
  rivalAligned: [2, 12, -2, 0],
  rivalAlignedHalfDone: [1, 19, -19, 0],
};

/** From here on a move's lines say too little to be worth counting. */
export const LATE_STONES = 23;
