// node check_moves.mjs MODULE CASES: how many moves differ, and the milliseconds for each kind.
// A case may name its `level` and `rules`, and may have a `hint` in place of a `move`.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, cases] = process.argv.slice(2);
const { load } = await import(pathToFileURL(module));
const [bots, found] = [{}, {}];
for (const { level, rules, view, move, hint } of JSON.parse(readFileSync(cases))) {
  const bot = (bots[JSON.stringify([level, rules])] ??= await load({ level, rules }));
  const start = performance.now();
  const made = hint ? bot.hint(view) : bot.decide(view);
  const kind = (found[view.phase] ??= { differ: 0, times: [] });
  kind.times.push(performance.now() - start);
  kind.differ += JSON.stringify(made) !== JSON.stringify(hint ?? move);
}
console.log(JSON.stringify(found));
