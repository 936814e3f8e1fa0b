// ---- The suggested bid

/** Make `suggestBid`, for a WebAssembly machine that has pinsim's bid model in its memory. */
function suggester(facts, defaults, words, callKernel) {
  const SUITS = ["S", "H", "D", "C"];
  const [HEARD, , CALL_AFTER_END, ALREADY_OVER, MISDEAL] = Array(5).keys();
  const MOST = 100_000_000; // Any number beyond this plays the same, and might not fit in 32 bits.
  const { at } = facts;
  const call = (name, first, second) => callKernel(name, at.address, first, second);
  const { rules } = at.table.views;
  const RULES = Object.fromEntries(Object.keys(rules).map((name) => [name, words[rules[name]]]));

  // ---- Reading the question

  function readSuit(typed) {
    const text = String(typed).trim().toUpperCase();
    const suit = ["SPADES", "HEARTS", "DIAMONDS", "CLUBS"].findIndex(
      (word, at) => [word, word.slice(0, -1), word[0], "♠♥♦♣"[at]].includes(text),
    );
    if (suit < 0) throw new RangeError(`"${typed}" is not a suit. Use S, H, D or C.`);
    return suit;
  }

  /** The faces held at least once, at least twice, and so on. */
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
    const hand = Array(RULES.copies).fill(0);
    for (const card of cards) {
      if (!/^[ATKQJ9][SHDC]$/.test(card)) {
        throw new RangeError(`"${card}" is not a card. Write "AS TH 9C", or "A9.AATKQ.KQ9.AJ".`);
      }
      const face = facts.faces[card];
      const copy = hand.findIndex((faces) => !(faces & face));
      if (!face || copy < 0) {
        const howMany = face ? `only ${RULES.copies === 2 ? "two" : "four"}` : "none";
        throw new RangeError(`The pack has ${howMany} of the ${card}.`);
      }
      hand[copy] |= face;
    }
    if (cards.length !== RULES.hand_size) {
      throw new RangeError(`A hand to bid has ${RULES.hand_size} cards, but this one has ${cards.length}.`);
    }
    return hand;
  }

  /** In single deck, 25 means 250. */
  function readBid(typed, what) {
    if (!/^[1-9]\d*$/.test(typed)) throw new RangeError(`${what}, "${typed}", is not a bid.`);
    return Math.min(typed < 100 ? typed * RULES.counter : typed, MOST);
  }

  function readTable(options) {
    if (typeof options !== "object" || Array.isArray(options)) {
      throw new RangeError('The options must be an object, such as { auction: "250 P" }.');
    }
    const table = { auction: "", score: [0, 0], ...defaults };
    for (const [name, value] of Object.entries(options)) {
      if (!(name in table)) throw new RangeError(`There is no option "${name}".`);
      // A confidence of null asks for the limit that is best on average.
      table[name] = name === "confidence" && value === null ? null : (value ?? table[name]);
    }
    const { auction, minBid, stuckBid, target, score, confidence } = table;
    const step = RULES.counter;
    const inSteps = (n, low, high) => Number.isInteger(n) && n % step === 0 && n >= low && n <= high;
    const kind = step > 1 ? `a multiple of ${step}` : "a whole number";
    const within = (ends) => `${kind} from ${ends.map((n) => n.toLocaleString("en")).join(" to ")}`;
    const { ranges } = facts;
    const playsOn = RULES.must_bid_to_win || RULES.match_hands;
    const isOpen = (total) => Number.isInteger(total) && (total < target || playsOn);
    const faults = {
      "auction must be a string or an array.": typeof auction !== "string" && !Array.isArray(auction),
      [`minBid must be ${within(ranges.minBid)}.`]: !inSteps(minBid, ...ranges.minBid),
      "minBid is not a legal bid.": minBid > RULES.small_steps_to && minBid % RULES.bid_step !== 0,
      [`target must be ${within(ranges.target)}.`]: !inSteps(target, ...ranges.target),
      'openingBid must be "minimum" or "any".': !["minimum", "any"].includes(table.openingBid),
      'allPass must be "stick" or "pass_out".': !["stick", "pass_out"].includes(table.allPass),
      [`stuckBid must be "minimum", or ${kind} up to minBid.`]:
        stuckBid !== "minimum" && !inSteps(stuckBid, step, minBid),
      "confidence must be a number above 0 and up to 1, such as 0.7.":
        confidence !== null && !(typeof confidence === "number" && confidence > 0 && confidence <= 1),
      "score must be two whole numbers under the target, like [ours, theirs].":
        !Array.isArray(score) || score.length !== 2 || !score.every(isOpen),
    };
    for (const [message, found] of Object.entries(faults)) if (found) throw new RangeError(message);
    const typed = (Array.isArray(auction) ? Array.from(auction, String).join(" ") : auction).match(/[^\s,]+/g) ?? [];
    const calls = typed
      .slice(0, facts.mostCalls)
      .map((word, turn) => (/^p(ass)?$/i.test(word) ? 0 : readBid(word, `Call ${turn + 1} of the auction`)));
    return { ...table, typed, calls, score: [...score], stuckBid: stuckBid === "minimum" ? minBid : stuckBid };
  }

  function faultIn(fault, typed) {
    if (fault === MISDEAL) return `That hand has ${RULES.misdeal_nines} nines or more, so at this table it is thrown in.`;
    if (fault === ALREADY_OVER) return "That auction is over. Give only the calls before this hand's turn.";
    const [turn, low, high] = [words[at.table.views.turn], words[at.price], words[at.highest]];
    const which = `Call ${turn + 1} of the auction, ${typed[turn]},`;
    if (fault === CALL_AFTER_END) return `${which} comes after the auction has ended.`;
    const ones = low < RULES.small_steps_to ? `up to ${RULES.small_steps_to}, or else ` : "";
    const legal = low === high ? low : `${ones}a multiple of ${RULES.bid_step} from ${low} to ${high}`;
    return `${which} is illegal: the bid must be ${legal}.`;
  }

  // ---- The advice

  let answered = null;

  /** All questions share one memory, so this one is worked out again if another has used that since. */
  function workOut(question) {
    if (answered === question) return;
    answered = null;
    words[rules.min_bid] = question.minBid;
    words[rules.max_opening] = question.openingBid === "any" ? RULES.max_bid : question.minBid;
    words[rules.stuck_bid] = question.stuckBid;
    words[rules.stick_dealer] = question.allPass === "stick";
    if (!RULES.match_hands) words[rules.target] = question.target;
    [words[at.our_score], words[at.their_score]] = question.score.map((n) => Math.min(Math.max(n, -MOST), MOST));
    words.set(question.hand, at.hand);
    words.set(question.calls, at.calls);
    words[at.call_count] = question.calls.length;
    const fault = call("hearCalls");
    if (fault !== HEARD) throw new RangeError(faultIn(fault, question.typed));
    call("estimate");
    answered = question;
  }

  /** The model counts in tenths of a counter, which are the points of single deck. */
  const inPoints = (tenths) => Math.floor(tenths / RULES.tenths + 0.5);

  const chanceOf = (suit, bid) => Math.round(1e4 / (1 + Math.exp(-call("logOdds", suit, bid) / facts.one))) / 1e4;

  /** The highest bid that has at least this chance, or null. */
  function highestBid(suit, chance) {
    let highest = null;
    for (let bid = words[at.price]; bid && bid <= RULES.max_bid; bid = call("nextBid", bid)) {
      if (chanceOf(suit, bid) < chance) break;
      highest = bid;
    }
    return highest;
  }

  function suitAdvice(suit) {
    const figure = (rows) => inPoints(words[rows + suit * facts.lanes]);
    const [meld, counters] = [figure(at.found.meld), figure(at.found.counters)];
    return {
      meldInHand: figure(at.found.limits.meld_in_hand),
      total: meld + counters,
      meld,
      counters,
      gain: words[at.has_gain + suit] ? figure(at.found.gain) : null,
      limit: figure(at.found.limits.limit) || null,
      safeBid: figure(at.found.safe_bid) || null,
    };
  }

  /** Three ways to limit a hand, each with the points that it gives up if the bidding goes higher. */
  function ladderOf(suit, { safeBid, limit: best, gain }) {
    const costOf = (limit) => {
      if ((limit ?? 0) >= (best ?? 0)) return 0;
      if (gain === null) return null;
      return Math.max(limit ? inPoints(call("gainBeyond", suit, limit)) : gain, 0);
    };
    const limits = { sure: safeBid, likely: highestBid(suit, facts.likely), best };
    return Object.entries(limits).map(([name, limit]) => {
      return { name, limit, makeChance: limit && chanceOf(suit, limit), cost: costOf(limit) };
    });
  }

  /** Advise on the next call. Bad input throws a RangeError that names the cause. */
  function suggestBid(cards, options) {
    const question = { hand: readHand(cards), ...readTable(options ?? {}) };
    workOut(question);
    const [nextBid, stuck] = [words[at.price], words[at.stuck] !== 0];
    const onAverage = SUITS.map((_, suit) => suitAdvice(suit));
    let [suits, best] = [onAverage, words[at.found.limits.trump]];
    if (question.confidence !== null && !stuck) {
      const limits = SUITS.map((_, suit) => highestBid(suit, question.confidence));
      suits = onAverage.map((advice, suit) => ({ ...advice, limit: limits[suit] }));
      if (Math.max(...limits) > limits[best]) best = limits.indexOf(Math.max(...limits));
    }
    const { limit, safeBid } = suits[best];
    return {
      trump: SUITS[best],
      limit,
      safeBid,
      nextBid,
      meldBid: words[at.meld_bid] || null,
      partnersMeld: words[at.partners_meld] || null,
      stuck,
      sacrifice: !stuck && limit !== null && chanceOf(best, nextBid) < facts.sacrificeUnder,
      ladder: stuck ? [] : ladderOf(best, onAverage[best]),
      suits: Object.fromEntries(SUITS.map((name, suit) => [name, suits[suit]])),
      makeChance(trump, typed) {
        // The stuck bid may be under 100 on the full scale too.
        const isStuckBid = Number(typed) === question.stuckBid && !facts.smallScale;
        const [suit, bid] = [readSuit(trump), isStuckBid ? question.stuckBid : readBid(typed, "The bid")];
        workOut(question);
        return chanceOf(suit, bid);
      },
    };
  }

  return suggestBid;
}
