// Usage: node fixture_check.mjs MODULE FIXTURE. Prints how many cases agree, or fails.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, fixture] = process.argv.slice(2);
const { suggestBid } = await import(pathToFileURL(module));
const cases = JSON.parse(readFileSync(fixture, "utf8"));

for (const { hand, options, expected, makeChances } of cases) {
  const { makeChance, ...advice } = suggestBid(hand, options);
  const chances = makeChances.map(([trump, bid]) => [trump, bid, makeChance(trump, bid)]);
  assert.deepEqual([hand, options, advice, chances], [hand, options, expected, makeChances]);
}
console.log(cases.length);
