"use strict";

const REFRESH_EVERY_MS = 1500;

// An element marked data-live is replaced by its twin from a fresh copy of the page, or of the URL it names.
async function refresh() {
  const pages = new Map();
  for (const old of document.querySelectorAll("[data-live]")) {
    const url = old.dataset.live || location.href;
    if (!pages.has(url)) {
      const html = await (await fetch(url)).text();
      pages.set(url, new DOMParser().parseFromString(html, "text/html"));
    }
    const fresh = pages.get(url).getElementById(old.id);
    if (fresh && !inUse(old)) old.replaceWith(fresh);
  }
}

// Replacing it would take the keyboard's place, a selection or a click away from the person.
let pointerDown = false;
addEventListener("pointerdown", () => (pointerDown = true));
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(() => (pointerDown = false)));

function inUse(element) {
  const selection = getSelection();
  const selected = !selection.isCollapsed && element.contains(selection.anchorNode);
  return pointerDown || selected || element.querySelector(":focus-visible") !== null;
}

async function keepFresh() {
  // The sandbox may be stopped just now; the next try will find it again.
  if (!document.hidden && !document.body.ariaBusy) await refresh().catch(() => {});
  setTimeout(keepFresh, REFRESH_EVERY_MS);
}
setTimeout(keepFresh, REFRESH_EVERY_MS);

// A record's buttons act on what is stored, and not on what has been typed.
let typed = false;
addEventListener("input", (event) => (typed ||= event.target.form?.id === "record"));

// One post at a time: a double click must not make two records.
addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  const unsaved = typed && form.id !== "record" && "What you typed has not been saved. Go on without it?";
  const question = form.dataset.confirm || unsaved;
  if (document.body.ariaBusy || (question && !confirm(question))) event.preventDefault();
  else document.body.ariaBusy = "true";
});
addEventListener("pageshow", () => (document.body.ariaBusy = null));

addEventListener("click", (event) => {
  const sublist = event.target.closest("[data-add-line]")?.closest("[data-lines]");
  if (!sublist) return;
  const total = sublist.querySelector(`[name="${sublist.dataset.lines}-TOTAL_FORMS"]`);
  const body = sublist.querySelector("tbody");
  body.insertAdjacentHTML("beforeend", sublist.querySelector("template").innerHTML.replaceAll("__prefix__", total.value++));
  body.lastElementChild.querySelector("input, select").focus();
});

addEventListener("click", (event) => {
  const mark = event.target.dataset.mark;
  if (!mark) return;
  for (const box of event.target.closest("section").querySelectorAll("[type=checkbox]")) box.checked = mark === "all";
});

addEventListener("keydown", (event) => {
  const pressed = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  if (pressed && "submitKey" in event.target.dataset) event.target.form.requestSubmit();
});

// Unfold's filter button, folding headings and menus answer only to the mouse.
addEventListener("DOMContentLoaded", () => {
  for (const control of document.querySelectorAll(":is(a:not([href]), h2, span, .cursor-pointer)[x-on\\:click]")) {
    if (control.matches("button, [href]")) continue;
    Object.assign(control, { tabIndex: 0, role: "button" });
    control.addEventListener("keydown", (event) => {
      if (event.target !== control || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      control.click();
    });
  }
});
