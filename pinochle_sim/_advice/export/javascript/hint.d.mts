export type Suit = "S" | "H" | "D" | "C";

export interface Options {
  /** The calls before this seat's turn, from the seat after the dealer: "250 P 260". */
  auction?: string | readonly (number | string)[];
  /** This side's total in the match, and the other side's. */
  score?: readonly [number, number];
  /**
   * Make the limit the highest bid with at least this chance, such as 0.7. With null, it is the
   * limit that is best on average. This and the rest default to what the module was exported with.
   */
  confidence?: number | null;
  minBid?: number;
  stuckBid?: "minimum" | number;
  target?: number;
  openingBid?: "minimum" | "any";
  allPass?: "stick" | "pass_out";
}

/** A hand's prospects under one trump. */
export interface SuitAdvice {
  meldInHand: number;
  /** What the side can expect if this seat takes the contract: meld plus counters. */
  total: number;
  meld: number;
  counters: number;
  /**
   * The points that the next bid should gain over a pass. It is null for a stuck dealer, against
   * partner alone, where a sure bid overrules the model, and in a suit that may not be named.
   */
  gain: number | null;
  /** The highest bid that is worth making, or that has the confidence. Null is a pass. */
  limit: number | null;
  /** The highest bid that is made nine times in ten, if that can still be bid. */
  safeBid: number | null;
}

/** One way to limit a hand: to be made 9 times in 10, 7 in 10, or to do best on average. */
export interface Rung {
  name: "sure" | "likely" | "best";
  /** Null if even the next bid is too high. */
  limit: number | null;
  makeChance: number | null;
  /** The points lost on average by stopping here, when the bidding does go higher. */
  cost: number | null;
}

export interface Advice {
  /** The best suit, even if the advice is to pass. The limit and safe bid are its own. */
  trump: Suit;
  limit: number | null;
  safeBid: number | null;
  /** The lowest bid that can be made now. */
  nextBid: number;
  /** In double deck, the call to make now in order to show partner this hand's meld. */
  meldBid: number | null;
  /** In double deck, the meld that partner's meld bid has shown. */
  partnersMeld: number | null;
  /** Whether this is the dealer after three passes. Its limit is then its contract. */
  stuck: boolean;
  /** Whether the advice is to bid, though even the next bid is more likely set than made. */
  sacrifice: boolean;
  /** In the best suit. It is empty for a stuck dealer. */
  ladder: Rung[];
  suits: Record<Suit, SuitAdvice>;
  /** The chance of making a bid, if that is enough to win the auction. */
  makeChance(trump: Suit, bid: number): number;
}

/** What the model was fitted to. */
export const about: {
  fingerprint: string;
  bot: string;
  rules: Record<string, number | string | boolean>;
};

/**
 * Advise on the next call. Bad input throws a RangeError that names the cause.
 *
 * @param cards The hand as dealt: "AS 9S AH ...", ["AS", "9S", ...] or "A9.AATKQ.KQ9.AJ".
 */
export function suggestBid(cards: string | readonly string[], options?: Options): Advice;
