// A suggested bid for partnership Pinochle, written by `pinsim export`.
// It has no dependencies, and gives the same answers as pinsim's `suggest_bid`.
// Inside, it counts in tenths of a counter. Those are the points of single deck.

const MODEL = null /* MODEL */;

const { weightBits, maxSignal, one, safeOdds, surest } = MODEL.constants;
const { endgame, leastGain, mostForgone, sacrifice, far } = MODEL.constants;
const { overPartner, leastOverPartner, forEachCardPassed, lessIfSure } = MODEL.constants;
const { likely, sacrificeUnder, meldForAPoint, fewestPoints, mostOpening } = MODEL.constants;
const { copies, handSize, lastTrick, allCounters, maxBid, smallStepsTo, bidStep } = MODEL.rules;
const { meldBidsUnder, boardMeld, saveCounters, spareCard } = MODEL.rules;
const { tenths } = MODEL;
const SUITS = ["S", "H", "D", "C"];
const RANKS = ["A", "T", "K", "Q", "J", "9"];
const [ACE, TEN, KING, QUEEN, JACK, NINE] = RANKS.keys();
const [SPADES, , DIAMONDS] = SUITS.keys();
const NO_TRUMP = -1;
const [ME, LEFT, PARTNER, RIGHT] = [0, 1, 2, 3];
const COUNTER = 10;
const MOST_TOTAL = MODEL.mostMeld + allCounters;

/** What the model was fitted to. */
export const about = MODEL.about;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const clip = (value, low, high) => Math.min(Math.max(value, low), high);
const stepAfter = (bid) => (bid < smallStepsTo ? COUNTER : bidStep);
const bidAfter = (bid) => bid + stepAfter(bid);
const bidBefore = (bid) => bid - stepAfter(bid - 1);
const wholeSteps = (points) => points - (points % stepAfter(points));
const inPoints = (value) => (value === null ? null : Math.floor(value / tenths + 0.5));
const copiesOf = (rank) => (rank === NINE && !MODEL.hasNines ? 0 : copies);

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
    if (++hand[suit][rank] > copiesOf(rank)) {
      const howMany = { 0: "none", 2: "only two", 4: "only four" }[copiesOf(rank)];
      throw new RangeError(`The pack has ${howMany} of the ${card}.`);
    }
  }
  if (cards.length !== handSize) {
    throw new RangeError(`A hand to bid has ${handSize} cards, but this one has ${cards.length}.`);
  }
  const nines = sum(hand.map((suit) => suit[NINE]));
  if (MODEL.misdealNines && nines >= MODEL.misdealNines) {
    throw new RangeError(`That hand has ${nines} nines, so at this table it is thrown in.`);
  }
  return hand;
}

function readBid(typed, what) {
  if (!/^[1-9]\d*$/.test(typed)) throw new RangeError(`${what}, "${typed}", is not a bid.`);
  return typed < 100 ? typed * COUNTER : typed * tenths;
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
  const step = COUNTER / tenths;
  const inSteps = (n, low, high) => Number.isInteger(n) && n % step === 0 && n >= low && n <= high;
  const kind = step > 1 ? `a multiple of ${step}` : "a whole number";
  const within = (ends) => `${kind} from ${ends.map((n) => n.toLocaleString("en")).join(" to ")}`;
  const { ranges } = MODEL;
  const playsOn = MODEL.mustBidToWin || MODEL.fixedTarget;
  const isOpen = (total) => Number.isInteger(total) && (total < target || playsOn);
  const faults = {
    "auction must be a string or an array.": typeof auction !== "string" && !Array.isArray(auction),
    [`minBid must be ${within(ranges.minBid)}.`]: !inSteps(minBid, ...ranges.minBid),
    "minBid is not a legal bid.": wholeSteps(minBid * tenths) !== minBid * tenths,
    [`target must be ${within(ranges.target)}.`]: !inSteps(target, ...ranges.target),
    'openingBid must be "minimum" or "any".': !["minimum", "any"].includes(table.openingBid),
    'allPass must be "stick" or "pass_out".': !["stick", "pass_out"].includes(table.allPass),
    [`stuckBid must be "minimum", or ${kind} up to minBid.`]:
      stuckBid !== "minimum" && !inSteps(stuckBid, step, minBid),
    "confidence must be a number above 0 and up to 1, such as 0.7.":
      confidence !== null && !(typeof confidence === "number" && confidence > 0 && confidence <= 1),
    "score must be two whole numbers under the target.":
      !Array.isArray(score) || score.length !== 2 || !score.every(isOpen),
  };
  for (const [message, found] of Object.entries(faults)) if (found) throw new RangeError(message);
  return {
    ...table,
    minBid: minBid * tenths,
    stuckBid: (stuckBid === "minimum" ? minBid : stuckBid) * tenths,
    target: target * tenths,
    score: score.map((total) => total * tenths),
  };
}

/** What a first call shows of its maker's meld, given the lowest bid that it could have made. */
function shownBy(bid, lowest, opens) {
  if (!meldBidsUnder) return MODEL.helpShownBy[bid - lowest + COUNTER] ?? 0;
  const over = (bid - lowest) / COUNTER + (opens ? 0 : 1);
  return bid < meldBidsUnder && (opens || over >= fewestPoints) ? over * meldForAPoint * tenths : 0;
}

/** All that the seat on turn knows of the auction. Seats are counted from that seat. */
function readSpot({ auction, score, minBid, stuckBid, target, openingBid, allPass }) {
  const words = (Array.isArray(auction) ? Array.from(auction, String).join(" ") : auction).match(/[^\s,]+/g);
  const seats = [0, 1, 2, 3].map(() => ({ passed: false, hasBid: false, after: 0, shown: 0 }));
  const sticks = allPass === "stick";
  let [turn, holder, highBid] = [0, 0, 0];
  const isOver = () => seats.filter((seat) => seat.passed).length === (highBid || sticks ? 3 : 4);

  for (const [index, word] of (words ?? []).entries()) {
    const what = `Call ${index + 1} of the auction`;
    if (isOver()) throw new RangeError(`${what}, ${word}, comes after the auction has ended.`);
    seats[turn].onlyShowed = false;
    if (/^p(ass)?$/i.test(word)) {
      seats[turn].passed = true;
    } else {
      const bid = readBid(word, what);
      const low = highBid ? bidAfter(highBid) : minBid;
      const high = highBid || openingBid === "any" ? maxBid : minBid;
      if (bid < low || bid > high || wholeSteps(bid) !== bid) {
        const ones = low < smallStepsTo ? `up to ${inPoints(smallStepsTo)}, or else ` : "";
        const steps = `${ones}a multiple of ${inPoints(bidStep)} from ${inPoints(low)}`;
        const legal = low === high ? inPoints(low) : `${steps} to ${inPoints(high)}`;
        throw new RangeError(`${what}, ${word}, is illegal: the bid must be ${legal}.`);
      }
      if (index < seats.length) seats[turn].shown = shownBy(bid, low, !highBid);
      seats[turn].onlyShowed = index < seats.length && meldBidsUnder > 0 && seats[turn].shown > 0;
      [seats[turn].hasBid, holder, highBid] = [true, turn, bid];
    }
    seats[turn].after = highBid;
    turn = [1, 2, 3].map((steps) => (turn + steps) % 4).find((seat) => !seats[seat].passed);
  }
  if (isOver() && (highBid || !sticks)) {
    throw new RangeError("That auction is over. Give only the calls before this hand's turn.");
  }
  const [least, partner] = [isOver() ? stuckBid : minBid, seats[(turn + PARTNER) % 4]];
  return {
    position: turn + 1,
    minBid: least,
    sticks,
    highBid,
    price: highBid ? bidAfter(highBid) : least,
    isFirstCall: (words ?? []).length < seats.length,
    partnersMeld: meldBidsUnder ? partner.shown : 0,
    partnersHelp: MODEL.readsCalls ? partner.shown : 0,
    onlyShowed: MODEL.readsCalls && Boolean(partner.onlyShowed),
    iShowed: MODEL.readsCalls && Boolean(seats[turn].onlyShowed),
    holder: highBid ? (holder - turn + 4) % 4 : ME,
    seats: seats.map((_, steps) => seats[(turn + steps) % 4]),
    needs: score.map((total) => (MODEL.fixedTarget ?? target) - total),
    stuck: isOver(),
  };
}

/** The spot if this seat bids on, one opponent drives it to `price`, and the rest drop out. */
function pushedTo(spot, price) {
  const rival = spot.seats[RIGHT].passed || spot.holder === LEFT ? LEFT : RIGHT;
  const droppedAt = Math.min(bidAfter(spot.price), bidBefore(price));
  const seats = spot.seats.map((seat, who) => {
    if (who === ME || who === rival) return { passed: false, hasBid: true, after: bidBefore(price) };
    return seat.passed ? seat : { ...seat, passed: true, after: droppedAt };
  });
  return { ...spot, price, highBid: bidBefore(price), holder: rival, seats, onlyShowed: false, iShowed: false };
}

// Meld

const worthOf = (kind, sets) => [0, ...MODEL.meld[kind]][sets];
/** The fewest of so many sets that score as much. */
const scoring = (kind, sets) => [0, ...MODEL.meld[kind]].indexOf(worthOf(kind, sets));

/** The meld's points, and how many cards it shows that are neither trumps nor aces. */
function countMeld(hand, trump) {
  const trumps = hand[trump] ?? RANKS.map(() => 0);
  const runs = Math.min(...trumps.slice(ACE, NINE));
  const marriages = (suit) => Math.min(hand[suit][KING], hand[suit][QUEEN]);
  const royals = Math.min(trumps[KING], trumps[QUEEN]);
  let points = worthOf("royal_marriage", royals);
  for (let counted = 1; counted <= runs; counted++) {
    const [pairs, odd] = [royals - counted, Math.abs(trumps[KING] - trumps[QUEEN])];
    const beside = Math.max(worthOf("royal_marriage", pairs), 2 * pairs * spareCard) + odd * spareCard;
    points = Math.max(points, worthOf("run", counted) + beside);
  }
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
  const isTop = (suit, rank) => hand[suit].slice(ACE, rank).every((held) => held === copies);
  const trumpsOut = handSize - sum(hand[trump]);
  const drawsTrumps = sum(hand[trump].filter((_, rank) => isTop(trump, rank))) >= trumpsOut;
  const winsOnLead = (suit, rank) =>
    suit === trump ? drawsTrumps || isTop(suit, rank) : drawsTrumps && isTop(suit, rank);
  const wins = (suit, rank) =>
    leads ? winsOnLead(suit, rank) : suit === trump && isTop(suit, rank + 1);
  const losers = RANKS.map((_, rank) => sum(hand.map((held, suit) => held[rank] * !wins(suit, rank))));

  // At worst, each of the other tricks is lost with the best cards that are out.
  let [counters, toFall] = [allCounters - (sum(losers) > 0 ? lastTrick : 0), 3 * sum(losers)];
  for (const rank of RANKS.keys()) {
    const fall = Math.min(4 * copiesOf(rank) - sum(hand.map((held) => held[rank])), toFall);
    counters -= (fall + losers[rank]) * MODEL.cardPoints[rank];
    toFall -= fall;
  }
  const tricks = Math.max(handSize - sum(losers), sum(hand[trump]) - trumpsOut);
  const keepsMeld = { trick: tricks > 0, points: counters > 0, always: true }[MODEL.keepMeld];
  return meld < boardMeld || counters < saveCounters ? 0 : (keepsMeld ? meld : 0) + counters;
}

// What the networks are told. The model depends on each input and on their order.

function describeHand(hand, trump, shown) {
  const meld = countMeld(hand, trump);
  const trumps = hand[trump];
  const side = hand.filter((_, suit) => suit !== trump);
  const lacks = (copies) => copies.filter((held) => held === 0).length;
  const ofRank = (suits, rank) => suits.map((suit) => suit[rank]);
  const [run, aces] = [trumps.slice(ACE, NINE), ofRank(hand, ACE)];
  const pinochle = [hand[SPADES][QUEEN], hand[DIAMONDS][JACK]];
  const [twoAces, noAce] = [side.filter((suit) => suit[ACE] > 1), side.filter((suit) => !suit[ACE])];
  const known = meld.points + shown;
  return [
    ...[known, meld.tiedUp, lacks(run) === 0, lacks(run) === 1, lacks(run) === 2],
    ...(meldBidsUnder
      ? [shown > 0, shown, Math.max(boardMeld - known, 0)]
      : [KING, QUEEN, JACK].map((rank) => lacks(ofRank(hand, rank)) === 1)),

    ...[sum(trumps), trumps[ACE], trumps[TEN], trumps[KING] + trumps[QUEEN], trumps[JACK]],
    2 - lacks([trumps[KING], trumps[QUEEN]]),
    Math.max(sum(run) - 6, 0),
    trump === SPADES || trump === DIAMONDS,

    ...[sum(ofRank(side, ACE)), 4 - lacks(aces), lacks(aces) === 0, lacks(aces) === 1],
    ...[sum(pinochle), lacks(pinochle) === 1, sum(pinochle) === 3, Math.max(sum(aces) - 5, 0)],

    ...[Math.min(...side.map(sum)), Math.max(...side.map(sum)), sum(ofRank(side, TEN))],
    ...[sum(ofRank(twoAces, TEN)), sum(twoAces.flat()), sum(noAce.flat())],
    sum(ofRank(side, KING)) + sum(ofRank(side, QUEEN)),
    side.filter((suit) => suit.slice(ACE, NINE).some((held) => held > 1)).length,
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

function describeCall({ seats, price, minBid, holder, sticks, needs, onlyShowed, iShowed }, worth) {
  const [me, left, partner, right] = seats;
  const passes = holder === ME ? sum(seats.map((seat) => seat.passed)) : 0;
  const [ours, theirs] = needs;
  return [
    ...[price, worth.total - price, worth.declaring - worth.total, worth.defending],
    ...[holder === ME, sticks && passes === 2, sticks ? 0 : passes, me.hasBid - 2 * iShowed],

    ...[!partner.passed, partner.hasBid, holder === PARTNER ? 1 - 2 * onlyShowed : 0],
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
const opponentsAreOut = ({ seats }) => seats[LEFT].passed && seats[RIGHT].passed;
const isLeftWithMeldBid = (spot) => spot.holder === PARTNER && spot.onlyShowed;
const isPartnersAlone = (spot) => spot.holder === PARTNER && opponentsAreOut(spot) && !spot.onlyShowed;

function gainOf(spot, worth) {
  const { networks } = MODEL;
  const network = inEndgame(spot) ? networks.endgame : networks.gain;
  return run(network, describeCall(spot, worth))[0];
}

function isWorthABid(spot, worth) {
  const [usuallyUnder, neverOver] = MODEL.band;
  const wouldLoseMatch = [LEFT, RIGHT].includes(spot.holder) && spot.highBid >= spot.needs[1];
  const most = worth.total + neverOver + (wouldLoseMatch || isLeftWithMeldBid(spot) ? sacrifice : 0);
  if (isPartnersAlone(spot) || spot.price > Math.min(most, maxBid)) return false;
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
  if (isLeftWithMeldBid(spot)) furthest = Math.max(furthest, spot.price);
  let tooHigh = bidAfter(Math.min(wholeSteps(furthest), maxBid));
  const surely = inEndgame(spot) ? 0 : wholeSteps(Math.max(worth.total - MODEL.band[0], 0));
  let worthIt = clip(surely, spot.price, bidBefore(tooHigh));
  while (bidAfter(worthIt) < tooHigh) {
    const price = Math.max(wholeSteps((worthIt + tooHigh) >> 1), bidAfter(worthIt));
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
  const surePays = sure >= ours || (contested && theirs > allCounters);
  const least = leastOverPartner + forEachCardPassed * MODEL.passCards;
  const takesOver = isPartnersAlone(spot) && worth >= least - (sure >= spot.price ? lessIfSure : 0);
  const wanted = Math.max(limit ?? 0, surePays ? sure : 0, takesOver ? worth - overPartner : 0);
  const bid = wholeSteps(Math.min(wanted, MOST_TOTAL, maxBid));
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
  const inputs = describeHand(hand, trump, spot.partnersHelp);
  const [knownMeld, meldInHand] = [inputs[0], inputs[0] - spot.partnersHelp];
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
  const likelyCounters = clip(outcome[1], 0, allCounters);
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
    gain: spot.stuck || isPartnersAlone(spot) || overruled || !mayName ? null : gainAt(spot),
    limit,
    safeBid: safeBid >= spot.price ? safeBid : null,
  };
  const chanceAt = (bid) => (bid <= sure ? 1 : bid > most ? 0 : chanceOf(odds, bid - knownMeld));
  const merit = 3 * (knownMeld + total) + knownMeld + declaring;
  return { advice, sure, mayName, merit, chanceAt, gainAt };
}

/** The highest bid that has at least this chance, or null. */
function highestBid({ chanceAt }, { price }, chance) {
  let highest = null;
  for (let bid = price; bid <= maxBid && chanceAt(bid) >= chance; bid = bidAfter(bid)) highest = bid;
  return highest;
}

/** Three ways to limit a hand, each with the points that it gives up if the bidding goes higher. */
function ladderOf(suit, spot, best) {
  const costOf = (limit) => {
    if ((limit ?? 0) >= (best ?? 0)) return 0;
    if (suit.advice.gain === null) return null;
    return Math.max(suit.gainAt(limit ? pushedTo(spot, bidAfter(limit)) : spot), 0);
  };
  const limits = { sure: suit.advice.safeBid, likely: highestBid(suit, spot, likely), best };
  return Object.entries(limits).map(([name, limit]) => {
    const makeChance = limit && suit.chanceAt(limit);
    return { name, limit: inPoints(limit), makeChance, cost: inPoints(costOf(limit)) };
  });
}

/** In double deck, the first call that shows the hand's meld, if it is the time for one. */
function meldBidOf(hand, spot, table, longestTrump) {
  const { acesBid, showsUpTo, asksWith } = MODEL.conventions;
  const [opens, partner] = [spot.holder === ME, spot.seats[PARTNER]];
  const [meld, start] = [countMeld(hand, NO_TRUMP).points, spot.highBid || spot.minBid];
  const room = Math.min((meldBidsUnder - start) / COUNTER - 1, opens ? mostOpening : Infinity);
  let over = Math.min(Math.floor(meld / tenths / meldForAPoint), room);
  if (over < fewestPoints) over = +(opens && room > 0 && acesBid && hand.every((suit) => suit[ACE] > 0));
  const bid = start + over * COUNTER;
  const isHeard = MODEL.readsCalls && spot.isFirstCall && !partner.passed && !opponentsAreOut(spot);
  const asks = !(partner.hasBid && !spot.onlyShowed) && longestTrump >= asksWith;
  const mayJump = !opens || table.openingBid === "any";
  return over > 0 && isHeard && mayJump && !asks && bid - meld <= showsUpTo ? bid : null;
}

function inWholePoints(advice) {
  const rounded = Object.entries(advice).map(([name, value]) => [name, inPoints(value)]);
  return { ...Object.fromEntries(rounded), total: inPoints(advice.meld) + inPoints(advice.counters) };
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
  const lengths = hand.map((held, trump) => (bySuit[trump].mayName ? sum(held) : -1));
  const longestTrump = onAverage.some(Boolean) ? Math.max(...lengths) : -1;
  return {
    trump: SUITS[best],
    limit: inPoints(limit),
    safeBid: inPoints(suit.advice.safeBid),
    nextBid: inPoints(spot.price),
    meldBid: inPoints(meldBidOf(hand, spot, table, longestTrump)),
    partnersMeld: inPoints(spot.partnersMeld) || null,
    stuck: spot.stuck,
    sacrifice: !spot.stuck && limit !== null && suit.chanceAt(spot.price) < sacrificeUnder,
    ladder: spot.stuck ? [] : ladderOf(suit, spot, onAverage[best]),
    suits: Object.fromEntries(
      SUITS.map((name, at) => [name, inWholePoints({ ...bySuit[at].advice, limit: limits[at] })]),
    ),
    makeChance(trump, typed) {
      // The stuck bid may be under 100 on the full scale too.
      const isStuckBid = typed * tenths === table.stuckBid && !MODEL.smallScale;
      const bid = isStuckBid ? table.stuckBid : readBid(typed, "The bid");
      return bySuit[readSuit(trump)].chanceAt(bid);
    },
  };
}
