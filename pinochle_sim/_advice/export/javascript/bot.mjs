// A Pinochle bot, written by `pinsim export`. It needs no other file.
//
//   import { load } from "./bot.mjs";
//   const bot = await load();
//   const move = bot.decide(view);
//
// The rules and the play are pinsim's own, compiled to WebAssembly. The code here only turns names
// such as "AS" into numbers and back.

const DATA = null /* DATA */;

const SEATS = ["N", "E", "S", "W"];
const SIDES = ["NS", "EW"];
const COPIES = ["once", "twice", "thrice", "fourfold"];
const [CALL, TRUMP, SEND, RETURN, PLAY, DONE] = Array(6).keys();
const PAGE = 65536;
const { at } = DATA;

/** A bot with memory of its own. */
export async function load() {
  const [code, image] = await Promise.all([unpack(DATA.code), unpack(DATA.memory)]);
  const machine = await start(code, image);
  return Object.freeze({
    ...structuredClone(DATA.about),
    decide: (view) => decide(machine, view),
    legalCards: (hand, trick, trump) => legalCards(machine, hand, trick, trump),
    trickWinner: (trick, trump) => trickWinner(machine, trick, trump),
    countMeld: (hand, trump) => countMeld(machine, hand, trump),
    newGame: (options) => newGame(machine, options),
  });
}

// ---- The WebAssembly machine

function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

async function start(code, image) {
  const scratch = DATA.end; // Where a kernel leaves its result.
  const memory = new WebAssembly.Memory({ initial: Math.ceil(scratch / PAGE) + 1 });
  const functions = new WebAssembly.Table({ element: "anyfunc", initial: DATA.botKernels + 1 });
  const env = {
    __linear_memory: memory,
    __indirect_function_table: functions,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, DATA.start),
  };
  const { exports } = (await WebAssembly.instantiate(code, { env })).instance;
  for (let place = 1; place <= DATA.botKernels; place++) functions.set(place, exports[`bot${place}`]);
  new Uint8Array(memory.buffer).set(new Uint8Array(image), DATA.start);
  const words = new Int32Array(memory.buffer);
  const call = (name, ...records) => {
    exports[name](scratch, scratch + 8, ...records.map((record) => record.address));
    return words[scratch / 4];
  };
  return { words, call, game: null };
}

// ---- Names to numbers

function refuse(value, wanted) {
  throw new RangeError(`${String(JSON.stringify(value)).slice(0, 60)} is not ${wanted}.`);
}

const upper = (text) => (typeof text === "string" ? text.trim().toUpperCase() : null);

function lookUp(names, name, wanted, typed = name) {
  return Object.hasOwn(names, name) ? names[name] : refuse(typed, wanted);
}

/** "East" as "E", and "hearts" as "H". */
const initial = (text) =>
  upper(text)?.replace(/^(?:NORTH|EAST|SOUTH|WEST|(?:SPADE|HEART|DIAMOND|CLUB)S?)$/, (word) => word[0]);

function readSeat(seat) {
  const place = SEATS.indexOf(initial(seat));
  return place >= 0 ? place : refuse(seat, "a seat: use N, E, S or W");
}

const readSuit = (suit) => lookUp(DATA.suits, initial(suit), "a suit: use S, H, D or C", suit);

const readFace = (card) =>
  lookUp(DATA.faces, upper(card)?.replace("10", "T"), 'a card of this pack, like "AS"', card);

/** From "AS 9S AH", or from a hand such as "A9.A..". */
function namesIn(text) {
  const groups = text.split(".");
  if (groups.length !== SEATS.length) return text.split(/[\s,]+/).filter(Boolean);
  return Object.keys(DATA.suits).flatMap((suit, at) =>
    (groups[at].match(/10|[^\s-]/g) ?? []).map((rank) => rank + suit),
  );
}

function readFaces(cards) {
  const names = typeof cards === "string" ? namesIn(cards) : (cards ?? []);
  return Array.isArray(names) ? names.map(readFace) : refuse(cards, "a list of cards");
}

/** The faces held at least once, at least twice, and so on. */
function readCards(cards) {
  const sets = COPIES.map(() => 0);
  for (const face of readFaces(cards)) {
    const copy = sets.findIndex((set) => !(set & face));
    if (copy < 0 || copy >= DATA.copies) {
      throw new RangeError(`The pack has only ${DATA.copies} of the ${cardNames([face])}.`);
    }
    sets[copy] |= face;
  }
  return sets;
}

function readNumber(value, low, high, what) {
  const fits = Number.isInteger(value) && value >= low && value <= high;
  return fits ? value : refuse(value, `${what}, a whole number from ${low} to ${high}`);
}

const readCall = (call) =>
  ["P", "PASS"].includes(upper(call)) ? 0 : readNumber(call, 1, 2 ** 30, '"P" or a bid');

const readSide = (side) => (SIDES.includes(upper(side)) ? SIDES.indexOf(upper(side)) : refuse(side, "NS or EW"));

/** An object's values, in a list by the place that each key names. */
function inPlaces(object, readPlace) {
  const values = [];
  for (const [key, value] of Object.entries(object ?? {})) values[readPlace(key)] = value;
  return values;
}

function readScore(score) {
  const totals = inPlaces(score, readSide);
  return SIDES.map((_, side) => readNumber(totals[side] ?? 0, -DATA.mostScore, DATA.mostScore, "a score"));
}

function readPairs(pairs, most) {
  if (!Array.isArray(pairs) || !pairs.every((pair) => Array.isArray(pair) && pair.length === 2)) {
    refuse(pairs, "a list of [seat, move] pairs");
  }
  return pairs.length <= most ? pairs : refuse(pairs, `a list of at most ${most} pairs`);
}

// ---- Numbers to names

const cardNames = (sets) =>
  Object.entries(DATA.faces).flatMap(([name, face]) => [...sets].filter((set) => set & face).map(() => name));

const suitName = (suit) => Object.keys(DATA.suits).find((name) => DATA.suits[name] === suit);

// ---- The bot

function decide({ words, call }, view) {
  for (const name of ["phase", "seat", "dealer", "hand"]) {
    if (view?.[name] == null) throw new RangeError(`The view has no ${name}.`);
  }
  checkRules(view.rules ?? {});
  const phase = DATA.decisions.indexOf(view.phase);
  if (phase < 0) refuse(view.phase, `a phase: use ${DATA.decisions.join(", ")}`);
  writeFacts(words, view, phase);
  const fault = call("decide", at.known, at.table, at.lineup);
  if (fault) throw new RangeError(`That view is impossible. ${faultIn(words, fault)}`);
  const { choice, cards } = at.table.answers;
  if (phase === CALL) return words[choice] || "P";
  if (phase === TRUMP) return suitName(words[choice]);
  if (phase === PLAY) return cardNames([words[choice]])[0];
  return cardNames(COPIES.slice(0, DATA.copies).map((copy) => words[cards[copy]]));
}

function faultIn(words, fault) {
  const { known } = at;
  const place = known.cards + DATA.rowAtFault * COPIES.length;
  const cards = cardNames(words.subarray(place, place + COPIES.length)).join(" ");
  const said = DATA.faults[fault].replaceAll("{who}", DATA.who[words[known.seat_at_fault]]).replace("{cards}", cards);
  const turn = words[known.play_at_fault];
  if (turn < 0) return said;
  const play = `The ${cardNames([words[known.plays + turn]])} by ${DATA.who[words[known.players + turn]]}`;
  return `${play} in trick ${Math.floor(turn / SEATS.length) + 1} is impossible. ${said}`;
}

function checkRules(rules) {
  if (typeof rules !== "object") refuse(rules, "an object that gives rules by name");
  for (const name in rules) {
    if (rules[name] !== DATA.about.rules[name]) {
      throw new RangeError(
        `The view has ${name} = ${rules[name]}, but this bot was exported with ` +
          `${DATA.about.rules[name] ?? "no such rule"}. Export it again with those rules.`,
      );
    }
  }
}

/** Only the bare facts. The engine works out the rest of the view from them. */
function writeFacts(words, view, phase) {
  const { known } = at;
  const calls = readPairs(view.calls ?? [], DATA.mostCalls);
  const plays = readPairs(view.plays ?? [], DATA.packSize - 1);
  const hasNoAuction = view.bid && !calls.length;
  const [shown, meld] = [view.shown, view.meld].map((bySeat) => inPlaces(bySeat, readSeat));
  const isTold = (seat) => seat !== readSeat(view.seat) && (meld.length ? meld : shown)[seat] != null;
  words[known.phase] = phase;
  words[known.seat] = readSeat(view.seat);
  words[known.dealer] = readSeat(view.dealer);
  words[known.luck] = readNumber(view.luck ?? 0, 0, 2 ** 32 - 1, "luck");
  words[known.has_luck] = view.luck != null;
  words.set(readScore(view.score), known.score);
  words[known.bid] = hasNoAuction ? readNumber(view.bid, 1, DATA.mostBid, "a bid") : 0;
  words[known.bidder] = hasNoAuction ? readSeat(view.bidder) : 0;
  words[known.trump] = view.trump ? readSuit(view.trump) : 0;
  for (const seat of SEATS.keys()) {
    words.set(readCards(isTold(seat) ? shown[seat] : []), known.cards + seat * COPIES.length);
    words[known.meld + seat] = isTold(seat) ? readNumber(meld[seat] ?? 0, 0, DATA.mostMeld, "a meld") : DATA.untold;
  }
  for (const [name, row] of Object.entries(DATA.rows)) {
    words.set(readCards(view[name]), known.cards + row * COPIES.length);
  }
  words[known.call_count] = calls.length;
  words.set(calls.map(([, call]) => readCall(call)), known.calls);
  words.set(calls.map(([seat]) => (seat == null ? DATA.unnamed : readSeat(seat))), known.callers);
  words[known.play_count] = plays.length;
  words.set(plays.map(([seat]) => readSeat(seat)), known.players);
  words.set(plays.map(([, card]) => readFace(card)), known.plays);
}

// ---- The rules

function askAbout({ words, call }, kernel, hand, trick, trump) {
  words.set(readCards(hand), at.question.cards);
  words.set(trick, at.question.trick);
  words[at.question.trick_size] = trick.length;
  words[at.question.trump] = readSuit(trump);
  call(kernel, at.question);
}

function readTrick(trick, fewest, most) {
  const faces = readFaces(trick);
  return faces.length >= fewest && faces.length <= most ? faces : refuse(trick, `${fewest} to ${most} cards`);
}

function legalCards(machine, hand, trick, trump) {
  askAbout(machine, "judgeTrick", hand, readTrick(trick, 0, SEATS.length - 1), trump);
  return cardNames([machine.words[at.question.legal]]);
}

function trickWinner(machine, trick, trump) {
  askAbout(machine, "judgeTrick", [], readTrick(trick, 1, SEATS.length), trump);
  return machine.words[at.question.winner];
}

function countMeld(machine, hand, trump) {
  askAbout(machine, "countMeld", hand, [], trump);
  const { words } = machine;
  const setsAt = (place) => words.subarray(place, place + COPIES.length);
  const parts = DATA.meldParts.map((kind, part) => {
    const sets = setsAt(at.question.parts + part * COPIES.length);
    const level = kind === "spare_cards" ? "" : DATA.levels[sets.filter(Boolean).length - 1];
    return { name: level + kind, cards: cardNames(sets), points: words[at.question.part_points + part] };
  });
  const items = parts.filter((part) => part.cards.length);
  const total = items.reduce((sum, item) => sum + item.points, 0);
  return { total, items, shown: cardNames(setsAt(at.question.shown)) };
}

// ---- A hand, from the deal to the score

function newGame(machine, { seed = freshSeed(), hand = 0, match = 0, score } = {}) {
  const { words, call } = machine;
  const { views, answers } = at.game;
  const numbers = { seed, hand, match };
  for (const name in numbers) readNumber(numbers[name], 0, Number.MAX_SAFE_INTEGER, `a ${name}`);
  const totals = readScore(score);
  const moves = [];

  // All games share one table, so this one is played again if another has used that since.
  function takeTable() {
    if (machine.game === moves) return;
    machine.game = moves;
    const longs = new BigInt64Array(words.buffer);
    for (const name in numbers) longs[at.game[name] / 2] = BigInt(numbers[name]);
    totals.forEach((total, side) => (words[views.score + side * DATA.lanes] = total));
    words[at.game.live] = 1;
    call("deal", at.game, at.preset);
    moves.forEach(makeMove);
  }

  function makeMove(sets) {
    words[answers.choice] = sets[0];
    COPIES.forEach((copy, place) => (words[answers.cards[copy]] = sets[place] ?? 0));
    return call("apply", at.game) === DATA.allLegal;
  }

  function isOver() {
    takeTable();
    return words[views.phase] === DONE || !words[at.game.deciding];
  }

  function checkInPlay() {
    if (isOver()) throw new RangeError("The hand is over. See its result, or start a new game.");
  }

  return Object.freeze({
    seed,
    get over() {
      return isOver();
    },
    view() {
      checkInPlay();
      call("writeView", at.game, at.request);
      const text = new Uint8Array(words.buffer, 4 * at.request.text, words[at.request.length]);
      return JSON.parse(new TextDecoder().decode(text)).view;
    },
    apply(move) {
      checkInPlay();
      const sets = readMove(words[views.phase], move);
      if (!makeMove(sets)) refuse(move, "a legal move here: see the view's `legal`");
      moves.push(sets);
    },
    result() {
      if (!isOver()) throw new RangeError("The hand has no result until it is over.");
      call("score", at.game, at.sheet);
      return resultIn(words);
    },
  });
}

const freshSeed = () => Math.floor(Math.random() * 2 ** 53);

function readMove(phase, move) {
  if (phase === SEND || phase === RETURN) return readCards(move);
  return [phase === CALL ? readCall(move) : phase === TRUMP ? readSuit(move) : readFace(move)];
}

function resultIn(words) {
  const { sheet } = at;
  const by = (names, rows) => Object.fromEntries(names.map((name, row) => [name, words[rows + row * DATA.lanes]]));
  const [bid, hasTrump] = [words[sheet.bid] || null, words[sheet.has_trump]];
  return {
    bidder: bid && SEATS[words[sheet.bidder]],
    bid,
    trump: hasTrump ? Object.keys(DATA.suits)[words[sheet.trump]] : null,
    meld: hasTrump ? by(SEATS, sheet.meld) : null,
    counters: words[sheet.played] ? by(SIDES, sheet.counters) : null,
    made: bid && words[sheet.made] === 1,
    score: by(SIDES, sheet.score),
    totals: by(SIDES, sheet.totals),
    winner: [...SIDES, "neither"][words[sheet.outcome]] ?? null,
  };
}
