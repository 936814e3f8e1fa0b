// Types for the module that `pinsim export --bot` writes.

export type Seat = "N" | "E" | "S" | "W";
export type Side = "NS" | "EW";
export type Suit = "S" | "H" | "D" | "C";
/** T is the ten. */
export type Card = `${"A" | "T" | "K" | "Q" | "J" | "9"}${Suit}`;
/** A list, or text such as "AS TH 9C". */
export type Cards = readonly Card[] | string;
/** A pass, or a bid. */
export type Call = "P" | number;
export type Phase = "call" | "name_trump" | "send" | "give_back" | "play";
/** A call, a trump suit, the cards to pass, or a card to play. */
export type Move = Call | Suit | Card[] | Card;
export type Rules = Record<string, string | number | boolean>;

/** All that `decide` reads of a view. */
export interface Facts {
  phase: Phase;
  seat: Seat;
  dealer: Seat;
  /** The cards that the seat holds now. */
  hand: Cards;
  calls?: readonly (readonly [Seat, Call])[];
  /** These two are needed only for a contract that came of no auction. */
  bid?: number | null;
  bidder?: Seat | null;
  trump?: Suit | null;
  /** The exchange, if the seat took part. */
  sent?: Cards;
  returned?: Cards;
  /** The cards that each seat showed as meld. */
  shown?: Partial<Record<Seat, Cards>>;
  plays?: readonly (readonly [Seat, Card])[];
  /** The totals in the match, before this hand. */
  score?: Record<Side, number>;
  /** For random choices: a number under 2 ** 32, drawn for each seat in each hand. */
  luck?: number;
  /** If they are given, they must be those that the bot was loaded with. */
  rules?: Rules;
}

/** All that a seat knows when it must decide, as in pinsim's protocol. */
export interface View extends Required<Facts> {
  legal: Move[];
  partner: Seat;
  side: Side;
  hand: Card[];
  sent: Card[];
  returned: Card[];
  meld: Record<Seat, number>;
  shown: Record<Seat, Card[]>;
  /** The cards in the present trick, and the seat that is winning it. */
  trick: Card[];
  winner: Seat | null;
  counters: Record<Side, number>;
  tricks: Record<Side, number>;
  /** The cards that each seat's plays prove that it does not hold. */
  lacks: Record<Seat, Card[]>;
  unseen: Card[];
  turn: number;
}

export interface Meld {
  total: number;
  /** Each has a name such as "run" or "double_pinochle". */
  items: { name: string; cards: Card[]; points: number }[];
  /** The fewest cards that prove the total. */
  shown: Card[];
}

/** What did not happen in the hand is null. */
export interface HandResult {
  /** Why the tricks were not played. With "off_board", the bidders had too little meld. */
  unplayed: "passed_out" | "misdeal" | "no_marriage" | "off_board" | "thrown_in" | null;
  bidder: Seat | null;
  bid: number | null;
  trump: Suit | null;
  meld: Record<Seat, number> | null;
  counters: Record<Side, number> | null;
  made: boolean | null;
  /** For this hand, and then for the match so far. */
  score: Record<Side, number>;
  totals: Record<Side, number>;
  /** Who has won the match. It is null while the match goes on. */
  winner: Side | "neither" | null;
}

/** One hand, dealt as pinsim deals it. */
export interface Game {
  readonly seed: number;
  readonly over: boolean;
  /** That of the seat on turn. */
  view(): View;
  /** An illegal move throws, and changes nothing. */
  apply(move: Move): void;
  result(): HandResult;
  readonly dealer: Seat;
  /** Every move so far, hidden ones too. */
  readonly moves: { phase: Phase; seat: Seat; move: Move }[];
  /** What a seat holds now, whoever is on turn. */
  cards(seat: Seat): Card[];
  /**
   * The hand so far as a game record. Join several for a match. `people` names the seats that the
   * bot does not play, and by default that is South, with no name.
   */
  record(people?: Partial<Record<Seat, string>>): string;
}

/** Every function throws a RangeError that says what is wrong with any bad input. */
export interface Bot {
  readonly level: string;
  readonly name: string;
  readonly fingerprint: string;
  readonly release: string;
  readonly rules: Rules;
  decide(view: Facts): Move;
  /** The same move. In a browser, a level that searches does so in a worker. */
  think(view: Facts): Promise<Move>;
  /** A good move for a person, whatever the level. */
  hint(view: Facts): Move;
  suggestBid(cards: Cards, options?: Options): Advice;
  /** The distinct cards that the hand may play. An empty trick is a lead. */
  legalCards(hand: Cards, trick: Cards, trump: Suit): Card[];
  /** The index of the card that wins a trick, or is winning it so far. */
  trickWinner(trick: Cards, trump: Suit): number;
  countMeld(hand: Cards, trump: Suit): Meld;
  newGame(options?: {
    seed?: number;
    hand?: number;
    match?: number;
    score?: Record<Side, number>;
  }): Game;
}

/** What `load` takes. The first of each is the default. */
export const levels: readonly string[];
export const ruleSets: readonly Readonly<Rules>[];

/** Any rule that is left out has its default. */
export function load(choice?: { level?: string; rules?: Rules }): Promise<Bot>;
