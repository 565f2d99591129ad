// Telling the admin what happened, and asking before what is hard to undo.

const KEPT_TOAST = "console-toast";
const TOAST_MILLISECONDS = 5000;
let toastTimer;

export function toast(message, { isError = false } = {}) {
  const box = document.getElementById("toast");
  box.textContent = message;
  box.classList.toggle("error", isError);
  clearTimeout(toastTimer);
  // An error stays until it is clicked away.
  if (!isError) toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MILLISECONDS);
  box.onclick = () => box.replaceChildren();
}

export function toastOnNextPage(message) {
  sessionStorage.setItem(KEPT_TOAST, message);
}

export function showKeptToast() {
  toast(sessionStorage.getItem(KEPT_TOAST) ?? "");
  sessionStorage.removeItem(KEPT_TOAST);
}

// In the form's own place for it, or as a toast for a form that is only a button.
export function showError(form, message) {
  const place = form.querySelector("[role=alert]");
  if (place) place.textContent = message;
  else if (message) toast(message, { isError: true });
}

export function openDialog(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

// Resolves to the fields to add to the request, or to null if the admin thought better of it.
export async function confirmed({ confirm, explain, askReason }, verb) {
  const dialog = document.getElementById("confirm");
  const { reason, yes } = dialog.querySelector("form").elements;
  dialog.querySelector("h2").textContent = confirm;
  dialog.querySelector("p").textContent = explain;
  reason.value = "";
  reason.closest(".field").hidden = askReason === undefined;
  yes.textContent = verb;
  if ((await openDialog(dialog)) !== "yes") return null;
  return reason.value ? { reason: reason.value } : {};
}
