// Sends the console's forms to the API. A form says what to do in its attributes:
//   data-api      the method and address
//   data-confirm  a question to ask first, with data-explain and perhaps data-ask-reason
//   data-secrets  the heading over the links or token in the reply
//   data-done     what to say afterwards
//   data-next     where to go afterwards, with {id} taken from the reply; otherwise the page reloads

import { callApi, fieldsOf } from "./api.js";
import { confirmed, showError, showKeptToast, toast, toastOnNextPage } from "./feedback.js";
import { copy, showSecrets } from "./secrets.js";

// JSON cannot carry a file, so a form that has one goes as form data.
function withFile(form, fields) {
  const input = form.querySelector("[type=file]");
  if (!input?.files.length) return fields;
  const body = new FormData();
  for (const [name, values] of Object.entries({ ...fields, [input.name]: input.files[0] })) {
    for (const value of [values].flat()) body.append(name, value);
  }
  return body;
}

async function send(form, button) {
  const { api, confirm, secrets, done, next } = form.dataset;
  const added = confirm ? await confirmed(form.dataset, button.textContent) : {};
  if (!added) return;
  const body = withFile(form, { ...fieldsOf(form, button), ...added });
  showError(form, "");
  button.disabled = true;
  try {
    const reply = await callApi(...api.split(" "), body);
    if (secrets) await showSecrets(secrets, reply);
    if (done) toastOnNextPage(done);
    form.reset();
    if (next) location.assign(next.replace("{id}", reply?.id));
    else location.reload();
  } catch (error) {
    showError(form, error.message);
    button.disabled = false;
  }
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.api) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.copy) copy(target);
  if (target.dataset.check) {
    for (const box of target.closest("fieldset").querySelectorAll("[type=checkbox]")) {
      box.checked = target.dataset.check === "all";
    }
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-submit-on-change]")) target.form.requestSubmit();
  // Of alternatives that each come with a number, only the chosen one's is sent.
  for (const number of target.closest("[data-alternatives]")?.querySelectorAll("[type=number]") ?? []) {
    number.disabled = !number.closest(".option").querySelector(":checked");
  }
});

// A live part rests while nobody looks at it, and is never replaced under an open question.
document.addEventListener("htmx:beforeRequest", (event) => {
  const isPoll = event.target.matches(".live");
  if (isPoll && (document.hidden || document.querySelector("dialog[open]"))) event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", (event) => {
  // Once the login has ended, a poll is redirected to the sign-in page.
  if (new URL(event.detail.xhr.responseURL).pathname.startsWith("/console/")) return;
  event.preventDefault();
  location.reload();
});

document.addEventListener("htmx:sendError", () => toast("The server does not answer, so this page is not live."));

showKeptToast();
