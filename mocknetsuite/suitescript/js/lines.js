// Which file and line the engine is at. It knows no file names, so each file is given line numbers of its own.

const evaluateGlobally = eval;
const files = [];
let linesTaken = PRELUDE_LINES;

function evaluate(path, source) {
  const before = linesTaken;
  files.unshift({ path, before });
  linesTaken += source.split(/\r\n|[\n\r\u2028\u2029]/).length + 1;
  evaluateGlobally("\n".repeat(before) + source.replace(/^#!/, "//"));
}

// Nothing, for the engine's own code and for ours.
function placeOf(site) {
  const line = site.getLineNumber();
  for (const file of files) if (line > file.before) return `${file.path}:${line - file.before}`;
}

const probe = {};
const { captureStackTrace } = Error;
Error.stackTraceLimit = 20;
Error.prepareStackTrace = (error, sites) => {
  if (error === probe) {
    for (const site of sites) {
      const place = placeOf(site);
      if (place) return place;
    }
    return "";
  }
  const frames = sites.filter(placeOf).map((site) => `\n    at ${site.getFunctionName() || "anonymous"}(${placeOf(site)})`);
  return [error.name, error.message].filter(Boolean).join(": ") + frames.join("");
};

function currentLine() {
  captureStackTrace(probe);
  return probe.stack;
}
