// Asking Python. host.py is the other end.

delete globalThis.ask;
delete globalThis.prelude;

// The sandbox clock, which is read again after anything that may have taken time.
let clock = null;

// A question, the script's line, and arguments that are packed already.
function send(...message) {
  const answer = unpack(ask(stringify(message)));
  if (answer[0] === "throw") throw answer[1];
  // The engine is about to interrupt this, in a way that no `catch` can see.
  if (answer[0] === "abort") for (;;);
  return answer;
}

function request(question, ...parts) {
  return send(question, "", ...parts.map((part) => pack(part)))[1];
}

// With no `given`, it reads a module's property.
function call(owner, name, given, functions) {
  let answer = send("call", currentLine(), packOwner(owner), name, given);
  while (answer[0] === "call") {
    const [, loop, index, args] = answer;
    clock = null;
    try {
      answer = send("resume", "", loop, packResult(functions[index](...args)));
    } catch (error) {
      request("abandon", loop);
      throw error;
    }
  }
  clock = null;
  return answer[0] === "self" ? owner : answer[1];
}
