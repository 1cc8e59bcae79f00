// What a script finds without importing it: log, util, the sandbox's clock and randomness, and en-US formats.

const tagged = (tag) => (value) => Object.prototype.toString.call(value) === `[object ${tag}]`;

const util = {
  isArray: Array.isArray,
  isBoolean: tagged("Boolean"),
  isDate: tagged("Date"),
  isNumber: tagged("Number"),
  isObject: tagged("Object"),
  isRegExp: tagged("RegExp"),
  isString: tagged("String"),
  isAsyncFunction: tagged("AsyncFunction"),
  isFunction: (value) => typeof value === "function",
  nanoTime: () => now() * 1e6,
  extend: (receiver, contributor) => Object.assign(receiver, contributor),
  each(iterable, callback) {
    if (Array.isArray(iterable)) iterable.forEach((value, index) => callback(value, index, iterable));
    else for (const key of Object.keys(iterable ?? {})) callback(iterable[key], key, iterable);
    return iterable;
  },
};
globalThis.util = util;
defineMember(globalThis, "log", lazy("log", () => suiteScriptModule("N/log")));
// Assumed: console is there, and writes nowhere.
globalThis.console = Object.fromEntries(["log", "info", "debug", "warn", "error", "trace"].map((key) => [key, () => {}]));
// It reads the host's clock.
delete globalThis.performance;

let readsLeft;

function now() {
  if (clock !== null && --readsLeft <= 0) {
    send("wait", currentLine());
    clock = null;
  }
  if (clock === null) [clock, readsLeft] = request("now");
  return clock;
}

Date.now = now;
globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
  apply: (HostDate) => new HostDate(now()).toString(),
  construct: (HostDate, args, target) => Reflect.construct(HostDate, args.length ? args : [now()], target),
});

Math.random = () => request("random");

let lastMatch;

// The engine lacks RegExp.$1 and its kin. They slow every match, so only a script that names one gets them.
function rememberMatches() {
  if (lastMatch) return;
  lastMatch = [];
  const { exec } = RegExp.prototype;
  replaceMethod(RegExp.prototype, "exec", function (text) {
    const match = exec.call(this, text);
    if (match) lastMatch = [...match];
    return match;
  });
  for (let group = 1; group <= 9; group++) defineMember(RegExp, `$${group}`, { get: () => lastMatch[group] ?? "" });
}

function localize(kind, value, locales, options) {
  return send("localize", currentLine(), kind, pack(value), pack(locales), pack(options ?? {}))[1];
}

function replaceMethod(prototype, name, value) {
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

for (const [prototype, name, kind] of [
  [Number.prototype, "toLocaleString", "number"],
  [Date.prototype, "toLocaleString", "datetime"],
  [Date.prototype, "toLocaleDateString", "date"],
  [Date.prototype, "toLocaleTimeString", "time"],
]) {
  replaceMethod(prototype, name, function (locales, options) {
    return localize(kind, this, locales, options);
  });
}

// The engine's own compares code points, and so puts B before a.
replaceMethod(String.prototype, "localeCompare", function (other, locales, options) {
  return request("collate", String(this), String(other), options ?? {});
});

function formatter(name, format) {
  return function (locales, options) {
    const built = { format: (value) => format(value, locales, options) };
    return new Proxy(built, { get: (target, key) => target[key] ?? unbuilt("Intl", name)[key] });
  };
}

const intl = {
  NumberFormat: formatter("NumberFormat", (value, ...how) => localize("number", Number(value), ...how)),
  DateTimeFormat: formatter("DateTimeFormat", (value, ...how) => localize("format", new Date(value ?? now()), ...how)),
};
globalThis.Intl = new Proxy(intl, { get: (target, key) => target[key] ?? unbuilt("Intl", "")[key] });
