// A suggested bid for single-deck partnership Pinochle, written by `pinsim export`.
// It has no dependencies, and gives the same answers as pinsim's `suggest_bid`.

const MODEL = null /* MODEL */;

const { weightBits, maxSignal, one, safeOdds, surest } = MODEL.constants;
const { endgame, leastGain, mostForgone, sacrifice, far } = MODEL.constants;
const { overPartner, leastOverPartner, forEachCardPassed, lessIfSure } = MODEL.constants;
const { likely, sacrificeUnder } = MODEL.constants;
const SUITS = ["S", "H", "D", "C"];
const RANKS = ["A", "T", "K", "Q", "J", "9"];
const [ACE, TEN, KING, QUEEN, JACK, NINE] = RANKS.keys();
const [SPADES, , DIAMONDS] = SUITS.keys();
const [ME, LEFT, PARTNER, RIGHT] = [0, 1, 2, 3];
const [STEP, ALL_COUNTERS, LAST_TRICK] = [10, 250, 10];
const MOST_TOTAL = MODEL.mostMeld + ALL_COUNTERS;

/** What the model was fitted to. */
export const about = MODEL.about;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const clip = (value, low, high) => Math.min(Math.max(value, low), high);
const wholeSteps = (points) => points - (points % STEP);

// Reading the question

function readSuit(typed) {
  const text = String(typed).trim().toUpperCase();
  const suit = ["SPADES", "HEARTS", "DIAMONDS", "CLUBS"].findIndex(
    (word, at) => [word, word.slice(0, -1), word[0], "♠♥♦♣"[at]].includes(text),
  );
  if (suit < 0) throw new RangeError(`"${typed}" is not a suit. Use S, H, D or C.`);
  return suit;
}

/** How many of each face are held, by suit and then by rank. */
function readHand(typed) {
  const text = (Array.isArray(typed) ? typed.join(" ") : String(typed))
    .toUpperCase()
    .replace(/10/g, "T")
    .replace(/[♠♥♦♣]\ufe0f?/g, (symbol) => SUITS[readSuit(symbol[0])]);
  const dotted = text.replace(/^\s*[NESW]\s*:/, "").split("."); // PBN puts a seat first.
  const dashed = text.trim().split(/\s*[-\u2010-\u2015\u2212]\s*/);
  const groups = dotted.length > 1 || dashed.some((ranks) => /[\sSHDC]/.test(ranks)) ? dotted : dashed;
  const cards =
    groups.length === SUITS.length
      ? groups.flatMap((ranks, suit) => (ranks.match(/[^\s-]/g) ?? []).map((r) => r + SUITS[suit]))
      : (text.replace(/[\s,]/g, "").match(/..?/g) ?? []);
  const hand = SUITS.map(() => RANKS.map(() => 0));
  for (const card of cards) {
    const [rank, suit] = [RANKS.indexOf(card[0]), SUITS.indexOf(card[1])];
    if (rank < 0 || suit < 0) {
      throw new RangeError(`"${card}" is not a card. Write "AS TH 9C", or "A9.AATKQ.KQ9.AJ".`);
    }
    if (++hand[suit][rank] > 2) throw new RangeError(`The pack has only two of the ${card}.`);
  }
  if (cards.length !== 12) {
    throw new RangeError(`A hand to bid has 12 cards, but this one has ${cards.length}.`);
  }
  const nines = sum(hand.map((suit) => suit[NINE]));
  if (MODEL.misdealNines && nines >= MODEL.misdealNines) {
    throw new RangeError(`That hand has ${nines} nines, so at this table it is thrown in.`);
  }
  return hand;
}

function readBid(typed, what) {
  if (!/^[1-9]\d*$/.test(typed)) throw new RangeError(`${what}, "${typed}", is not a bid.`);
  return typed < 100 ? typed * 10 : Number(typed);
}

function readTable(options) {
  if (typeof options !== "object" || Array.isArray(options)) {
    throw new RangeError('The options must be an object, such as { auction: "250 P" }.');
  }
  const table = { auction: "", score: [0, 0], ...MODEL.defaults };
  for (const [name, value] of Object.entries(options)) {
    if (!(name in table)) throw new RangeError(`There is no option "${name}".`);
    // A confidence of null asks for the limit that is best on average.
    table[name] = name === "confidence" && value === null ? null : (value ?? table[name]);
  }
  const { auction, minBid, stuckBid, target, score, confidence } = table;
  const inSteps = (n, low, high) => Number.isInteger(n) && n % STEP === 0 && n >= low && n <= high;
  const playsOn = MODEL.mustBidToWin || MODEL.fixedTarget;
  const isOpen = (total) => Number.isInteger(total) && (total < target || playsOn);
  const faults = {
    "auction must be a string or an array.": typeof auction !== "string" && !Array.isArray(auction),
    "minBid must be a multiple of 10 from 100 to 500.": !inSteps(minBid, 100, 500),
    "target must be a multiple of 10 from 500 to 10,000.": !inSteps(target, 500, 10000),
    'openingBid must be "minimum" or "any".': !["minimum", "any"].includes(table.openingBid),
    'allPass must be "stick" or "pass_out".': !["stick", "pass_out"].includes(table.allPass),
    'stuckBid must be "minimum", or a multiple of 10 up to minBid.':
      stuckBid !== "minimum" && !inSteps(stuckBid, STEP, minBid),
    "confidence must be a number above 0 and up to 1, such as 0.7.":
      confidence !== null && !(typeof confidence === "number" && confidence > 0 && confidence <= 1),
    "score must be two whole numbers under the target.":
      !Array.isArray(score) || score.length !== 2 || !score.every(isOpen),
  };
  for (const [message, found] of Object.entries(faults)) if (found) throw new RangeError(message);
  return table;
}

/** All that the seat on turn knows of the auction. Seats are counted from that seat. */
function readSpot({ auction, score, minBid, stuckBid, target, openingBid, allPass }) {
  const words = (Array.isArray(auction) ? Array.from(auction, String).join(" ") : auction).match(/[^\s,]+/g);
  const seats = [0, 1, 2, 3].map(() => ({ passed: false, hasBid: false, after: 0, jump: 0 }));
  const sticks = allPass === "stick";
  let [turn, holder, highBid] = [0, 0, 0];
  const isOver = () => seats.filter((seat) => seat.passed).length === (highBid || sticks ? 3 : 4);

  for (const [index, word] of (words ?? []).entries()) {
    const what = `Call ${index + 1} of the auction`;
    if (isOver()) throw new RangeError(`${what}, ${word}, comes after the auction has ended.`);
    if (/^p(ass)?$/i.test(word)) {
      seats[turn].passed = true;
    } else {
      const bid = readBid(word, what);
      const low = highBid ? highBid + STEP : minBid;
      const high = highBid || openingBid === "any" ? MODEL.maxBid : minBid;
      if (bid < low || bid > high || bid % STEP) {
        const legal = low === high ? low : `a multiple of ${STEP} from ${low} to ${high}`;
        throw new RangeError(`${what}, ${word}, is illegal: the bid must be ${legal}.`);
      }
      if (index < seats.length) seats[turn].jump = bid - low + STEP;
      [seats[turn].hasBid, holder, highBid] = [true, turn, bid];
    }
    seats[turn].after = highBid;
    turn = [1, 2, 3].map((steps) => (turn + steps) % 4).find((seat) => !seats[seat].passed);
  }
  if (isOver() && (highBid || !sticks)) {
    throw new RangeError("That auction is over. Give only the calls before this hand's turn.");
  }
  const least = isOver() && stuckBid !== "minimum" ? stuckBid : minBid;
  return {
    position: turn + 1,
    minBid: least,
    sticks,
    price: Math.max(least, highBid + STEP),
    partnersHelp: MODEL.helpShownBy[seats[(turn + PARTNER) % 4].jump] ?? 0,
    holder: highBid ? (holder - turn + 4) % 4 : ME,
    seats: seats.map((_, steps) => seats[(turn + steps) % 4]),
    needs: score.map((total) => (MODEL.fixedTarget ?? target) - total),
    stuck: isOver(),
  };
}

/** The spot if this seat bids on, one opponent drives it to `price`, and the rest drop out. */
function pushedTo(spot, price) {
  const rival = spot.seats[RIGHT].passed || spot.holder === LEFT ? LEFT : RIGHT;
  const droppedAt = Math.min(spot.price + STEP, price - STEP);
  const seats = spot.seats.map((seat, who) => {
    if (who === ME || who === rival) return { passed: false, hasBid: true, after: price - STEP };
    return seat.passed ? seat : { ...seat, passed: true, after: droppedAt };
  });
  return { ...spot, price, holder: rival, seats };
}

// Meld

const worthOf = (kind, sets) => [0, ...MODEL.meld[kind]][sets];
const scoring = (kind, sets) => (worthOf(kind, sets) > 0 ? sets : 0);

/** The meld's points, and how many cards it shows that are neither trumps nor aces. */
function countMeld(hand, trump) {
  const trumps = hand[trump];
  const runs = Math.min(...trumps.slice(ACE, NINE));
  const marriages = (suit) => Math.min(hand[suit][KING], hand[suit][QUEEN]);
  const spares = trumps[KING] + trumps[QUEEN] - 2;
  const beside = Math.max(worthOf("royal_marriage", marriages(trump) - 1), spares * MODEL.spareCard);
  let points = Math.max(
    worthOf("royal_marriage", marriages(trump)),
    runs > 0 ? worthOf("run", 1) + beside : 0,
    worthOf("run", runs),
  );
  points += worthOf("dix", trumps[NINE]);

  const shown = SUITS.map(() => RANKS.map(() => 0));
  const score = (kind, faces) => {
    const sets = scoring(kind, Math.min(...faces.map(([suit, rank]) => hand[suit][rank])));
    for (const [suit, rank] of faces) shown[suit][rank] = Math.max(shown[suit][rank], sets);
    points += worthOf(kind, sets);
  };
  const around = (rank) => SUITS.map((_, suit) => [suit, rank]);
  const sideSuits = [...SUITS.keys()].filter((suit) => suit !== trump);
  for (const suit of sideSuits) score("marriage", [[suit, KING], [suit, QUEEN]]);
  score("aces", around(ACE));
  score("kings", around(KING));
  score("queens", around(QUEEN));
  score("jacks", around(JACK));
  score("pinochle", [[SPADES, QUEEN], [DIAMONDS, JACK]]);
  return { points, tiedUp: sum(sideSuits.flatMap((suit) => shown[suit].slice(TEN))) };
}

/** What a bidder makes against any cards, by returning those sent and leading from the top. */
function sureTotal(hand, trump, meld, leads) {
  const isTop = (suit, rank) => hand[suit].slice(ACE, rank).every((held) => held === 2);
  const trumpsOut = 12 - sum(hand[trump]);
  const drawsTrumps = sum(hand[trump].filter((_, rank) => isTop(trump, rank))) >= trumpsOut;
  const winsOnLead = (suit, rank) =>
    suit === trump ? drawsTrumps || isTop(suit, rank) : drawsTrumps && isTop(suit, rank);
  const wins = (suit, rank) =>
    leads ? winsOnLead(suit, rank) : suit === trump && isTop(suit, rank + 1);
  const losers = RANKS.map((_, rank) => sum(hand.map((held, suit) => held[rank] * !wins(suit, rank))));

  // At worst, each of the other tricks is lost with the best cards that are out.
  let [counters, toFall] = [ALL_COUNTERS - (sum(losers) > 0 ? LAST_TRICK : 0), 3 * sum(losers)];
  for (const rank of RANKS.keys()) {
    const fall = Math.min(8 - sum(hand.map((held) => held[rank])), toFall);
    counters -= (fall + losers[rank]) * MODEL.cardPoints[rank];
    toFall -= fall;
  }
  const tricks = Math.max(12 - sum(losers), sum(hand[trump]) - trumpsOut);
  const keepsMeld = { trick: tricks > 0, points: counters > 0, always: true }[MODEL.keepMeld];
  return (keepsMeld ? meld : 0) + counters;
}

// What the networks are told. The model depends on each input and on their order.

function describeHand(hand, trump) {
  const meld = countMeld(hand, trump);
  const trumps = hand[trump];
  const side = hand.filter((_, suit) => suit !== trump);
  const lacks = (copies) => copies.filter((held) => held === 0).length;
  const ofRank = (suits, rank) => suits.map((suit) => suit[rank]);
  const [run, aces] = [trumps.slice(ACE, NINE), ofRank(hand, ACE)];
  const pinochle = [hand[SPADES][QUEEN], hand[DIAMONDS][JACK]];
  const withAces = (count) => side.filter((suit) => suit[ACE] === count);
  return [
    ...[meld.points, meld.tiedUp, lacks(run) === 0, lacks(run) === 1, lacks(run) === 2],
    ...[KING, QUEEN, JACK].map((rank) => lacks(ofRank(hand, rank)) === 1),

    ...[sum(trumps), trumps[ACE], trumps[TEN], trumps[KING] + trumps[QUEEN], trumps[JACK]],
    2 - lacks([trumps[KING], trumps[QUEEN]]),
    Math.max(sum(run) - 6, 0),
    trump === SPADES || trump === DIAMONDS,

    ...[sum(ofRank(side, ACE)), 4 - lacks(aces), lacks(aces) === 0, lacks(aces) === 1],
    ...[sum(pinochle), lacks(pinochle) === 1, sum(pinochle) === 3, Math.max(sum(aces) - 5, 0)],

    ...[Math.min(...side.map(sum)), Math.max(...side.map(sum)), sum(ofRank(side, TEN))],
    ...[sum(ofRank(withAces(2), TEN)), sum(withAces(2).flat()), sum(withAces(0).flat())],
    sum(ofRank(side, KING)) + sum(ofRank(side, QUEEN)),
    side.filter((suit) => suit.slice(ACE, NINE).includes(2)).length,
  ];
}

function describeAuction({ seats, price, minBid, holder, sticks, position }, knownMeld) {
  const ofSeat = ({ passed, hasBid, after }) => {
    const level = Math.max(after, minBid);
    return [passed, hasBid, passed && after === 0, passed * level, hasBid * level];
  };
  return [
    ...[...ofSeat(seats[LEFT]), price, price - knownMeld, minBid],
    ...[...ofSeat(seats[PARTNER]), holder === ME, holder === PARTNER, sticks],
    ...[...ofSeat(seats[RIGHT]), position, position === 3, position === 4],
  ];
}

function describeCall({ seats, price, minBid, holder, sticks, needs }, worth) {
  const [me, left, partner, right] = seats;
  const passes = holder === ME ? sum(seats.map((seat) => seat.passed)) : 0;
  const [ours, theirs] = needs;
  return [
    ...[price, worth.total - price, worth.declaring - worth.total, worth.defending],
    ...[holder === ME, sticks && passes === 2, sticks ? 0 : passes, me.hasBid],

    ...[!partner.passed, partner.hasBid, holder === PARTNER],
    partner.passed * Math.max(partner.after, minBid),
    ...[!left.passed + !right.passed, left.hasBid + right.hasBid, left.passed, price - minBid],

    ...[ours, theirs, ours - theirs],
    ...[clip(ours - worth.total, -150, 150), clip(theirs - price, -100, 200)],
    ...[Math.min(ours, 200), Math.min(theirs, 200), Math.min(theirs, 600)],
  ];
}

/** Every sum fits in 32 bits, so the shift is exact. */
function run({ low, high, stretch, layers }, inputs) {
  let signals = low.map((least, at) => (clip(+inputs[at], least, high[at]) - least) * stretch[at]);
  for (const [depth, { weights, biases }] of layers.entries()) {
    signals = weights.map((row, unit) => {
      const value = row.reduce((total, w, at) => total + w * signals[at], biases[unit]) >> weightBits;
      return depth === layers.length - 1 ? value : clip(value, 0, maxSignal);
    });
  }
  return signals;
}

// The advice

const inEndgame = (spot) => Math.min(...spot.needs) < endgame;
const isPartnersAlone = ({ holder, seats }) =>
  holder === PARTNER && seats[LEFT].passed && seats[RIGHT].passed;

function gainOf(spot, worth) {
  const { networks } = MODEL;
  const network = inEndgame(spot) ? networks.endgame : networks.gain;
  return run(network, describeCall(spot, worth))[0];
}

function isWorthABid(spot, worth) {
  const [usuallyUnder, neverOver] = MODEL.band;
  const wouldLoseMatch = [LEFT, RIGHT].includes(spot.holder) && spot.price - STEP >= spot.needs[1];
  const most = worth.total + neverOver + (wouldLoseMatch ? sacrifice : 0);
  if (isPartnersAlone(spot) || spot.price > Math.min(most, MODEL.maxBid)) return false;
  const gain = gainOf(spot, worth);
  const lastHope = spot.seats[PARTNER].passed && spot.holder !== ME && !inEndgame(spot);
  const costsLittle = gain > -mostForgone || lastHope;
  const tooGoodToDrop = spot.price <= worth.total - usuallyUnder && costsLittle;
  return gain >= leastGain || tooGoodToDrop || worth.total > spot.price + far;
}

function findLimit(spot, worth) {
  if (spot.stuck) return spot.price;
  if (!isWorthABid(spot, worth)) return null;
  let furthest = worth.total + MODEL.band[1];
  if (spot.needs[1] < furthest + sacrifice) furthest += sacrifice;
  let tooHigh = Math.min(wholeSteps(furthest), MODEL.maxBid) + STEP;
  const surely = inEndgame(spot) ? 0 : wholeSteps(Math.max(worth.total - MODEL.band[0], 0));
  let worthIt = clip(surely, spot.price, tooHigh - STEP);
  while (tooHigh - worthIt > STEP) {
    const price = wholeSteps((worthIt + tooHigh) >> 1);
    if (isWorthABid(pushedTo(spot, price), worth)) worthIt = price;
    else tooHigh = price;
  }
  return worthIt;
}

/** The model's limit, raised to a sure bid or to take over from partner, and kept within reach. */
function correctLimit(spot, limit, sure, worth) {
  if (spot.stuck) return limit;
  const [ours, theirs] = spot.needs;
  const contested = [LEFT, RIGHT].includes(spot.holder) || limit !== null;
  const surePays = sure >= ours || (contested && theirs > ALL_COUNTERS);
  const least = leastOverPartner + forEachCardPassed * MODEL.passCards;
  const takesOver = isPartnersAlone(spot) && worth >= least - (sure >= spot.price ? lessIfSure : 0);
  const wanted = Math.max(limit ?? 0, surePays ? sure : 0, takesOver ? worth - overPartner : 0);
  const bid = wholeSteps(Math.min(wanted, MOST_TOTAL, MODEL.maxBid));
  return bid >= spot.price ? bid : null;
}

function findSafeTotal(odds, knownMeld) {
  const { knots } = MODEL;
  const knot = odds.filter((each) => each >= safeOdds).length - 1;
  if (knot < 0) return 0;
  const reach = (odds[knot] - safeOdds) * (knots[knot + 1] - knots[knot]);
  const past = knot === knots.length - 1 ? 0 : Math.floor(reach / (odds[knot] - odds[knot + 1]));
  return knownMeld + knots[knot] + past;
}

function chanceOf(odds, overMeld) {
  const { knots } = MODEL;
  const last = knots.length - 1;
  const over = clip(overMeld, knots[0], knots[last]);
  const knot = Math.min(knots.filter((each) => each <= over).length - 1, last - 1);
  const fall = (odds[knot + 1] - odds[knot]) * (over - knots[knot]);
  const between = odds[knot] + Math.floor(fall / (knots[knot + 1] - knots[knot]));
  return Math.round(1e4 / (1 + Math.exp(-(overMeld > knots[last] ? -surest : between) / one))) / 1e4;
}

/** `sharedMeld` is what the hand holds under any trump, and so adds to partner's contract too. */
function estimate(hand, trump, spot, sharedMeld) {
  const [meldInHand, ...rest] = describeHand(hand, trump);
  const knownMeld = meldInHand + spot.partnersHelp;
  const inputs = [knownMeld, ...rest];
  const mayName = !MODEL.trumpNeedsMarriage || (hand[trump][KING] > 0 && hand[trump][QUEEN] > 0);
  const most = mayName ? MOST_TOTAL : 0;
  const [total, declaring, defending] = run(MODEL.networks.worth, inputs);
  // pinsim's bots keep these three in one 32-bit word, and so round them.
  const rounded = (lead, bits) => clip((lead + 800) >> 1, 0, 2 ** bits - 1) * 2 - 800;
  const worth = {
    total: clip(knownMeld + total, 1, 2 ** 12 - 1),
    declaring: rounded(knownMeld + declaring, 10),
    defending: rounded(defending, 9),
  };
  const outcome = run(MODEL.networks.outcome, [...inputs, ...describeAuction(spot, knownMeld)]);
  const meld = Math.min(knownMeld + Math.max(outcome[0], 0), MODEL.mostMeld);
  const likelyCounters = clip(outcome[1], 0, ALL_COUNTERS);
  const leads = MODEL.bidderLeads || spot.position === 1;
  const sure = mayName ? sureTotal(hand, trump, meldInHand, leads) : 0;
  const counters = Math.max(likelyCounters, sure - meldInHand);
  let lowest = surest; // No chance may rise with the bid.
  const odds = outcome.slice(2).map((each) => (lowest = clip(each, -surest, lowest)));
  const isFarAhead = (at) => worth.total > at.price + far && !inEndgame(at);
  const gainAt = (at) => (isFarAhead(at) ? knownMeld + declaring - defending : gainOf(at, worth));
  const ownLimit = findLimit(spot, worth);
  const corrected = correctLimit(spot, ownLimit, sure, meld + likelyCounters - sharedMeld);
  const limit = mayName || spot.stuck ? corrected : null;
  const overruled = ownLimit === null && limit !== null;
  const safeBid = wholeSteps(clip(findSafeTotal(odds, knownMeld), sure, most));
  const advice = {
    meldInHand,
    total: meld + counters,
    meld,
    counters,
    gain: spot.stuck || isPartnersAlone(spot) || overruled ? null : gainAt(spot),
    limit,
    safeBid: safeBid >= spot.price ? safeBid : null,
  };
  const chanceAt = (bid) => (bid <= sure ? 1 : bid > most ? 0 : chanceOf(odds, bid - knownMeld));
  const merit = 3 * (knownMeld + total) + knownMeld + declaring;
  return { advice, sure, mayName, merit, chanceAt, gainAt };
}

/** The highest bid that has at least this chance, or null. */
function highestBid({ chanceAt }, { price }, chance) {
  let bid = price - STEP;
  while (bid < MODEL.maxBid && chanceAt(bid + STEP) >= chance) bid += STEP;
  return bid >= price ? bid : null;
}

/** Three ways to limit a hand, each with the points that it gives up if the bidding goes higher. */
function ladderOf(suit, spot, best) {
  const costOf = (limit) => {
    if ((limit ?? 0) >= (best ?? 0)) return 0;
    if (suit.advice.gain === null) return null;
    return Math.max(suit.gainAt(limit ? pushedTo(spot, limit + STEP) : spot), 0);
  };
  const limits = { sure: suit.advice.safeBid, likely: highestBid(suit, spot, likely), best };
  return Object.entries(limits).map(([name, limit]) => {
    return { name, limit, makeChance: limit && suit.chanceAt(limit), cost: costOf(limit) };
  });
}

/** Advise on the next call. Bad input throws a RangeError that names the cause. */
export function suggestBid(cards, options) {
  const [hand, table] = [readHand(cards), readTable(options ?? {})];
  const spot = readSpot(table);
  const sharedMeld = Math.min(...SUITS.map((_, trump) => countMeld(hand, trump).points));
  const bySuit = SUITS.map((_, trump) => estimate(hand, trump, spot, sharedMeld));
  const hasTrump = bySuit.some((each) => each.mayName);
  const merits = bySuit.map((each) => (each.mayName || !hasTrump ? each.merit : -Infinity));
  let best = merits.indexOf(Math.max(...merits));
  // A sure bid in another suit may outdo the best suit's limit.
  for (const [trump, { advice, sure }] of bySuit.entries()) {
    if (advice.limit > bySuit[best].advice.limit && advice.limit <= sure) best = trump;
  }
  // A near tie must not put a lesser suit's limit on top.
  const onAverage = bySuit.map(({ advice }) => Math.min(advice.limit, bySuit[best].advice.limit) || null);
  let limits = onAverage;
  if (table.confidence !== null && !spot.stuck) {
    limits = bySuit.map((suit) => highestBid(suit, spot, table.confidence));
    const highest = Math.max(...limits);
    if (highest > limits[best]) best = limits.indexOf(highest);
  }
  const [suit, limit] = [bySuit[best], limits[best]];
  return {
    trump: SUITS[best],
    limit,
    safeBid: suit.advice.safeBid,
    nextBid: spot.price,
    stuck: spot.stuck,
    sacrifice: !spot.stuck && limit !== null && suit.chanceAt(spot.price) < sacrificeUnder,
    ladder: spot.stuck ? [] : ladderOf(suit, spot, onAverage[best]),
    suits: Object.fromEntries(SUITS.map((name, at) => [name, { ...bySuit[at].advice, limit: limits[at] }])),
    makeChance: (trump, typed) => bySuit[readSuit(trump)].chanceAt(readBid(typed, "The bid")),
  };
}
