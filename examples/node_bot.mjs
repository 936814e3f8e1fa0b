// A bot as a program of its own. Try: pinsim compare "exec:node examples/node_bot.mjs" standard

/** Lead an ace whenever there is one. Null leaves a decision to `standard`. */
function decide(decision, view) {
  if (decision !== "play" || view.trick.length > 0) return null;
  return view.legal.find((card) => card[0] === "A") ?? null;
}

// Requests come many at a time, and one write for all their answers is much the fastest.
let unfinished = "";
process.stdin.setEncoding("utf8").on("data", (text) => {
  const lines = (unfinished + text).split("\n");
  unfinished = lines.pop();
  const answers = lines.map((line) => {
    const { id, decision, view } = JSON.parse(line);
    return JSON.stringify({ id, move: decide(decision, view) }) + "\n";
  });
  process.stdout.write(answers.join(""));
});
