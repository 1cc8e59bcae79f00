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

  // A double click must not submit twice. The page may stay, as it does for a download.
  addEventListener("click", (event) => event.detail > 1 && event.target.matches(".primary") && event.preventDefault());
})();
