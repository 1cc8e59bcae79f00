// What the buttons of a serverWidget form do. Inline HTML shares this page's globals, so it declares none.
(() => {
  "use strict";

  function mark(button, checked) {
    for (const box of button.closest("section").querySelectorAll("[type=checkbox]:enabled")) box.checked = checked;
  }

  const actions = {
    mark: (button) => mark(button, true),
    unmark: (button) => mark(button, false),
    reset: (button) => button.form.reset(),
    remove: (button) => button.closest("tr").remove(),
    add(button) {
      const sublist = button.closest("section");
      const body = sublist.querySelector("tbody");
      const line = sublist.querySelector("template").innerHTML.replaceAll("__prefix__", sublist.dataset.nextLine++);
      body.insertAdjacentHTML("beforeend", line);
      body.lastElementChild.querySelector("input, select, textarea").focus();
    },
  };
  addEventListener("click", ({ target }) => target.matches(".sl-button") && actions[target.dataset.action]?.(target));

  // A double click must not submit twice. The page may stay, as it does for a download, so it cannot just lock.
  const AGAIN_AFTER_MS = 2000;
  let submittedAt = -Infinity;
  addEventListener("submit", (event) => {
    if (event.timeStamp - submittedAt < AGAIN_AFTER_MS) event.preventDefault();
    else if (!event.defaultPrevented) submittedAt = event.timeStamp;
  });
})();
