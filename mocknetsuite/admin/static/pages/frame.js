// Runs first in a Suitelet's frame, so that the URLs which a page has for Suitelets carry the frame's key.
// It guards nothing: the sandbox does that.
(() => {
  "use strict";

  function keyed(given) {
    const url = URL.parse(given, location.href);
    if (url?.host !== location.host) return given;
    url.protocol = location.protocol; // scripts put https:// before the account's domain
    if (url.pathname === "/app/site/hosting/scriptlet.nl") url.pathname = location.pathname;
    return url.href;
  }

  // The frame may open no other window.
  function keep(element, attribute) {
    if (element.hasAttribute(attribute)) element.setAttribute(attribute, keyed(element.getAttribute(attribute)));
    element.removeAttribute("target");
  }

  function before(owner, method, change) {
    const original = owner[method];
    owner[method] = function (...args) {
      change(args, this);
      return original.apply(this, args);
    };
  }

  addEventListener("click", ({ target }) => target.closest?.("a") && keep(target.closest("a"), "href"), true);
  // Following either of these would leave the frame empty.
  addEventListener("click", (event) => {
    const link = event.target.closest?.("a");
    if (event.defaultPrevented || !link?.protocol?.startsWith("http")) return;
    if (link.host !== location.host) alert(`${link.href} is outside this sandbox.`);
    else if (link.pathname === "/core/media/media.nl") parent.postMessage({ open: link.href }, "*");
    else return;
    event.preventDefault();
  });
  addEventListener("submit", ({ target }) => keep(target, "action"), true);
  before(HTMLFormElement.prototype, "submit", (_, form) => keep(form, "action"));
  before(XMLHttpRequest.prototype, "open", (args) => (args[1] = keyed(args[1])));
  before(window, "fetch", (args) => args[0] instanceof Request || (args[0] = keyed(args[0])));
  window.open = (url) => location.assign(keyed(url));
})();
