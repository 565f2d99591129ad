// Links and tokens exist in clear only in the reply that made them, so they are shown from it, once.

import { openDialog } from "./feedback.js";

export function showSecrets(heading, reply) {
  const dialog = document.getElementById("secrets");
  const lines = reply.invitations?.map(({ name, link }) => `${name}\t${link}`) ?? [reply.link ?? reply.token];
  dialog.querySelector("h2").textContent = heading;
  const text = dialog.querySelector("textarea");
  text.value = lines.join("\n");
  text.rows = Math.min(lines.length + 1, 12);
  const download = dialog.querySelector("a[download]");
  download.hidden = !reply.csv;
  // The byte order mark is what makes Excel read the names as UTF-8.
  if (reply.csv) download.href = URL.createObjectURL(new Blob(["\ufeff", reply.csv], { type: "text/csv" }));
  dialog.querySelector("[data-copy]").textContent = "Copy";
  return openDialog(dialog);
}

export async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API exists only on HTTPS and localhost.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
}
