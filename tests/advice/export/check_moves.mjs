// node check_moves.mjs MODULE CASES: how many moves differ, and the milliseconds for each kind.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, cases] = process.argv.slice(2);
const bot = await (await import(pathToFileURL(module))).load();
const found = {};
for (const { view, move } of JSON.parse(readFileSync(cases))) {
  const start = performance.now();
  const made = bot.decide(view);
  const kind = (found[view.phase] ??= { differ: 0, times: [] });
  kind.times.push(performance.now() - start);
  kind.differ += JSON.stringify(made) !== JSON.stringify(move);
}
console.log(JSON.stringify(found));
