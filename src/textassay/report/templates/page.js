"use strict";
const byId = (id) => document.getElementById(id);
const form = byId("form");
let job = null;

async function ask(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("textassay cannot be reached. Check that `textassay serve` is still running.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(answer.detail);
}

function working(isWorking) {
  byId("working").hidden = !isWorking;
  for (const button of form.querySelectorAll("button:not(#cancel)")) button.disabled = isWorking;
}

async function follow(state) {
  while (state.status === "waiting" || state.status === "running") {
    byId("status").textContent = state.message;
    if (state.share) form.querySelector("progress").value = state.share;
    state = await (await ask(`${job}?wait=0.5`)).json();
  }
  if (state.status === "failed") throw new Error(state.message);
  return state;
}

async function openReport(id) {
  const html = await (await ask(`${job}/body/${id.slice(1)}`)).text();
  if (!byId(id)) byId("results").insertAdjacentHTML("beforeend", html);
  byId(id).scrollIntoView();
  location.hash = id;
}

async function examine() {
  const data = new FormData(form);
  const most = Number(form.dataset.mostBytes);
  if ([...data.values()].reduce((sum, value) => sum + (value.size ?? value.length), 0) > most) {
    throw new Error(`That is over ${most / 1e6} MB. Give fewer files, or use the command.`);
  }
  const started = await (await ask("/examine", { method: "POST", body: data })).json();
  job = `/api/jobs/${started.id}`;
  const state = await follow(started);
  if (state.status === "done") {
    byId("results").innerHTML = state.body ?? await (await ask(`${job}/body`)).text();
    for (const link of byId("downloads").children) link.href = `${job}/report.${link.dataset.format}`;
    byId("downloads").hidden = false;
    byId("problem").textContent = state.failures.join(" ");
    byId("results").focus({ preventScroll: true });
    if (!state.failures.length) byId("downloads").scrollIntoView();
  }
  byId("status").textContent = state.message;
}

function clearResults() {
  if (job) fetch(job, { method: "DELETE" }).catch(() => {});
  job = null;
  for (const id of ["results", "problem", "status"]) byId(id).replaceChildren();
  byId("downloads").hidden = true;
  form.querySelector("progress").removeAttribute("value");
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  clearResults();
  working(true);
  byId("working").scrollIntoView({ block: "nearest" });
  await examine().catch((error) => {
    byId("status").textContent = "";
    byId("problem").textContent = error.message;
  });
  working(false);
});
// Of very many documents, only the overview comes at first.
byId("results").addEventListener("click", (event) => {
  const id = event.target.closest("#overview tbody a")?.hash.slice(1);
  if (!id || byId(id)) return;
  event.preventDefault();
  openReport(id).catch((error) => {
    byId("problem").textContent = error.message;
    byId("problem").scrollIntoView();
  });
});
form.addEventListener("reset", clearResults);
byId("cancel").addEventListener("click", () => job && fetch(`${job}/cancel`, { method: "POST" }));

for (const example of form.querySelectorAll("[data-text]")) {
  example.addEventListener("click", () => {
    form.reset();
    form.elements.text.value = example.dataset.text;
    form.elements.source_text.value = example.dataset.source;
    byId("against").open = Boolean(example.dataset.source);
    form.requestSubmit();
  });
}

// A file dropped beside the form would otherwise replace the page, and what was typed.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    const isForUs = event.dataTransfer.types.includes("Files") && event.target.type !== "file";
    form.classList.toggle("dragging", isForUs && name === "dragover");
    if (!isForUs) return;
    event.preventDefault();
    if (name === "drop") form.elements.files.files = event.dataTransfer.files;
  });
}
