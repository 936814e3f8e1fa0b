// The bots of a Pinochle table, written by `pinsim export`. It needs no other file.
//
//   import { load, levels, ruleSets } from "./bot.mjs";
//   const bot = await load({ level: levels[0], rules: ruleSets[0] });
//   const move = await bot.think(view);
//
// The rules and the play are pinsim's own, compiled to WebAssembly. The code here only turns names
// such as "AS" into numbers and back.

const DATA = null /* DATA */;

const SEATS = ["N", "E", "S", "W"];
const SIDES = ["NS", "EW"];
const COPIES = ["once", "twice", "thrice", "fourfold"];
const [CALL, TRUMP, SEND, RETURN, PLAY, DONE] = Array(6).keys();
const PAGE = 65536;
const WORKER = "pinsim bot";
const { at } = DATA;

/** What `load` takes. The first of each is the default. */
export const levels = Object.freeze([...DATA.levelNames]);
export const ruleSets = Object.freeze(DATA.tables.map(({ rules }) => Object.freeze({ ...rules })));

/** A bot with memory of its own. Any rule that is left out has its default. */
export async function load(choice) {
  const { level = levels[0], rules = {}, ...others } = choice ?? {};
  if (typeof (choice ?? {}) !== "object" || Object.keys(others).length) refuse(choice, "{ level, rules }");
  const table = tableFor(rules);
  const bot = table.bots[levels.indexOf(level)] ?? refuse(level, `a level: use ${levels.join(", ")}`);
  const machine = { ...(await start(bot)), table, player: bot.player };
  const decideNow = (view) => decide(machine, at.lineup, view);
  const elsewhere = bot.searches && typeof Worker === "function";
  return Object.freeze({
    level,
    name: bot.name,
    fingerprint: bot.fingerprint,
    release: DATA.release,
    rules: { ...table.rules },
    decide: decideNow,
    think: async (view) => (elsewhere ? askWorker({ level, rules: table.rules }, view) : decideNow(view)),
    hint: (view) => decide(machine, at.hints, view),
    suggestBid: suggester(DATA.hint, table.defaults, machine.words, machine.callAt),
    legalCards: (hand, trick, trump) => legalCards(machine, hand, trick, trump),
    trickWinner: (trick, trump) => trickWinner(machine, trick, trump),
    countMeld: (hand, trump) => countMeld(machine, hand, trump),
    newGame: (options) => newGame(machine, options ?? {}),
  });
}

/** A form gives numbers as text, so 200 and "200" are the same. */
const isSame = (one, other) => String(one) === String(other);

function tableFor(rules) {
  if (typeof rules !== "object") refuse(rules, "an object that gives rules by name");
  let tables = DATA.tables;
  for (const [name, value] of Object.entries(rules ?? {}).filter(([, value]) => value !== undefined)) {
    if (!Object.hasOwn(tables[0].rules, name)) refuse(name, "the name of a rule, like min_bid");
    const values = [...new Set(tables.map((table) => table.rules[name]))].join(", ");
    tables = tables.filter((table) => isSame(table.rules[name], value));
    if (!tables.length) {
      throw new RangeError(`${name} is ${value}, and this module has only ${values}. Export it again with those rules.`);
    }
  }
  return tables[0];
}

// ---- Searching in a worker, which runs this same module

let worker = null;

function askWorker(choice, view) {
  worker ??= new Worker(import.meta.url, { type: "module", name: WORKER });
  const { port1, port2 } = new MessageChannel();
  const done = new AbortController();
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => ("move" in data ? resolve(data.move) : reject(data.error));
    const fail = () => {
      worker = null;
      reject(new Error("The bot's worker could not start. Serve the module from the page's own site."));
    };
    worker.addEventListener("error", fail, { signal: done.signal });
    worker.postMessage({ choice: JSON.stringify(choice), view: JSON.stringify(view ?? null) }, [port2]);
  }).finally(() => (done.abort(), port1.close()));
}

if (globalThis.name === WORKER && typeof WorkerGlobalScope === "function") {
  const bots = new Map();
  globalThis.onmessage = async ({ data: { choice, view }, ports: [port] }) => {
    if (!bots.has(choice)) bots.set(choice, load(JSON.parse(choice)));
    try {
      port.postMessage({ move: (await bots.get(choice)).decide(JSON.parse(view)) });
    } catch (error) {
      port.postMessage({ error });
    }
  };
}

// ---- The WebAssembly machine

function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

let unpacked = null;

async function start(bot) {
  unpacked ??= Promise.all([unpack(DATA.code).then((code) => WebAssembly.compile(code)), unpack(DATA.pieces)]);
  const [code, pieces] = await unpacked;
  const scratch = bot.end; // Where a kernel leaves its result.
  const memory = new WebAssembly.Memory({ initial: Math.ceil(scratch / PAGE) + 1 });
  const functions = new WebAssembly.Table({ element: "anyfunc", initial: DATA.botKernels + 1 });
  const env = {
    __linear_memory: memory,
    __indirect_function_table: functions,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, DATA.start),
  };
  const { exports } = await WebAssembly.instantiate(code, { env });
  for (let place = 1; place <= DATA.botKernels; place++) functions.set(place, exports[`bot${place}`]);
  for (const [address, piece] of bot.memory) {
    const [first, stop] = DATA.pieceStarts.slice(piece, piece + 2);
    new Uint8Array(memory.buffer).set(new Uint8Array(pieces, first, stop - first), address);
  }
  const words = new Int32Array(memory.buffer);
  const callAt = (name, ...numbers) => {
    exports[name](scratch, scratch + 8, ...numbers);
    return words[scratch / 4];
  };
  const call = (name, ...records) => callAt(name, ...records.map((record) => record.address));
  return { words, call, callAt, game: null };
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

function moveIn(phase, sets) {
  if (phase === CALL) return sets[0] || "P";
  if (phase === TRUMP) return suitName(sets[0]);
  return phase === PLAY ? cardNames(sets)[0] : cardNames(sets);
}

const cardsAt = (words, rows, seat) =>
  cardNames(COPIES.slice(0, DATA.copies).map((copy) => words[rows[copy] + seat * DATA.lanes]));

// ---- The bot

function decide({ words, call, table }, lineup, view) {
  for (const name of ["phase", "seat", "dealer", "hand"]) {
    if (view?.[name] == null) throw new RangeError(`The view has no ${name}.`);
  }
  checkRules(view.rules ?? {}, table.rules);
  const phase = DATA.decisions.indexOf(view.phase);
  if (phase < 0) refuse(view.phase, `a phase: use ${DATA.decisions.join(", ")}`);
  writeFacts(words, view, phase, table.mostBid);
  const fault = call("decide", at.known, at.table, lineup);
  if (fault) throw new RangeError(`That view is impossible. ${faultIn(words, fault)}`);
  const { choice, cards } = at.table.answers;
  const isGift = phase === SEND || phase === RETURN;
  return moveIn(phase, isGift ? COPIES.slice(0, DATA.copies).map((copy) => words[cards[copy]]) : [words[choice]]);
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

function checkRules(rules, own) {
  if (typeof rules !== "object") refuse(rules, "an object that gives rules by name");
  for (const name in rules) {
    if (!isSame(rules[name], own[name])) {
      tableFor(rules);
      throw new RangeError(`The view has ${name} = ${rules[name]}, and this bot has ${own[name]}. Load one with those rules.`);
    }
  }
}

/** Only the bare facts. The engine works out the rest of the view from them. */
function writeFacts(words, view, phase, mostBid) {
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
  words[known.bid] = hasNoAuction ? readNumber(view.bid, 1, mostBid, "a bid") : 0;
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
    const level = kind === "spare_cards" ? "" : DATA.meldLevels[sets.filter(Boolean).length - 1];
    return { name: level + kind, cards: cardNames(sets), points: words[at.question.part_points + part] };
  });
  const items = parts.filter((part) => part.cards.length);
  const total = items.reduce((sum, item) => sum + item.points, 0);
  return { total, items, shown: cardNames(setsAt(at.question.shown)) };
}

// ---- A hand, from the deal to the score

function newGame(machine, { seed = freshSeed(), hand = 0, match = 0, score }) {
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
    moves.forEach(({ sets }) => makeMove(sets));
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
      const [phase, seat] = [words[views.phase], SEATS[words[views.seat]]];
      const sets = readMove(phase, move);
      if (!makeMove(sets)) refuse(move, "a legal move here: see the view's `legal`");
      moves.push({ phase, seat, sets });
    },
    result() {
      if (!isOver()) throw new RangeError("The hand has no result until it is over.");
      call("score", at.game, at.sheet);
      return resultIn(words);
    },
    get dealer() {
      takeTable();
      return SEATS[words[views.dealer]];
    },
    get moves() {
      return moves.map(({ phase, seat, sets }) => ({ phase: DATA.decisions[phase], seat, move: moveIn(phase, sets) }));
    },
    cards(seat) {
      takeTable();
      return cardsAt(words, at.game.hands, readSeat(seat));
    },
    record(people = { S: "" }) {
      takeTable();
      const dealt = [...SEATS.keys()].map((seat) => cardsAt(words, at.game.dealt, seat));
      const named = inPlaces(people, readSeat);
      const names = SEATS.map((_, seat) => named[seat] ?? machine.player);
      return machine.table.opening + recordOf(this, machine.table.rules, numbers, totals, names, dealt);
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
    unplayed: words[sheet.played] ? null : whyUnplayed(words),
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

function whyUnplayed(words) {
  const { sheet, game } = at;
  if (!words[sheet.bid]) return words[game.views.call_count] ? "passed_out" : "misdeal";
  if (!words[sheet.has_trump]) return "no_marriage";
  // A side that is off the board shows no meld.
  const [bidder, partner] = [0, 2].map((steps) => game.views.meld + ((words[sheet.bidder] + steps) % 4) * DATA.lanes);
  return words[game.views.rules.board_meld] && !words[bidder] && !words[partner] ? "off_board" : "thrown_in";
}

/** In the form of pinsim's game records. */
function recordOf(game, rules, { seed, match, hand }, totals, names, dealt) {
  const made = (phase) => game.moves.filter((each) => each.phase === DATA.decisions[phase]);
  const scaled = (each) => (rules.small_scale && typeof each === "number" ? each / 10 : each);
  const listed = (phase) => made(phase).flatMap(({ move }) => scaled(move)).join(" ");
  const ranksIn = (cards, suit) => cards.filter((card) => card[1] === suit).map((card) => card[0]).join("");
  const dotted = (cards) => Object.keys(DATA.suits).map((suit) => ranksIn(cards, suit)).join(".");
  const tags = {
    Hand: hand + 1,
    Seed: `${seed}/${match}/${hand}`,
    ...Object.fromEntries(DATA.who.map((who, seat) => [who, names[seat]])),
    Dealer: game.dealer,
    Score: `NS ${scaled(totals[0])} EW ${scaled(totals[1])}`,
    Deal: `N:${dealt.map(dotted).join(" ")}`,
    Auction: listed(CALL),
    Trump: game.over && game.result().unplayed === "no_marriage" ? "none" : listed(TRUMP),
    Sent: listed(SEND),
    Returned: listed(RETURN),
    Play: made(PLAY)[0]?.seat ?? "",
  };
  const quoted = (value) => String(value).replace(/\s+/g, " ").replace(/["\\]/g, "\\$&");
  const lines = Object.entries(tags).flatMap(([name, value]) => (value === "" ? [] : `[${name} "${quoted(value)}"]`));
  return [...lines, ...(listed(PLAY).match(/(\w\w ?){1,4}/g) ?? []).map((trick) => trick.trim()), "", ""].join("\n");
}
