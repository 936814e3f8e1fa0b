// A suggested bid for partnership Pinochle, written by `pinsim export`.
// It has no dependencies, and gives the answers of pinsim's `suggest_bid` at the quick effort.
// The rules and the model are pinsim's own, compiled to WebAssembly. The code here reads the
// question and names the answer.

const DATA = null /* DATA */;

const PAGE = 65536;

/** What the model was fitted to. */
export const about = DATA.about;

// ---- The WebAssembly machine

const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const memory = new WebAssembly.Memory({ initial: Math.ceil(DATA.end / PAGE) + 1 });
const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytesOf(DATA.code)), {
  env: {
    __linear_memory: memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, DATA.start),
  },
});
for (const [place, text] of DATA.memory) new Uint8Array(memory.buffer).set(bytesOf(text), place);
const words = new Int32Array(memory.buffer);

/** A kernel leaves its result just past the end of the data. */
function call(name, ...numbers) {
  exports[name](DATA.end, DATA.end + 8, ...numbers);
  return words[DATA.end / 4];
}

/** Advise on the next call. Bad input throws a RangeError that names the cause. */
export const suggestBid = suggester(DATA.hint, DATA.defaults, words, call);
