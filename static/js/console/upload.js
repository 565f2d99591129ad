// Sends a form's files one by one. Announcing the same files again resumes where they stopped.

import { callApi, fieldsOf, Refused } from "./api.js";
import { showError } from "./feedback.js";

const FILES_AT_ONCE = 4;
const RETRY_MILLISECONDS = 2000;

const form = document.getElementById("upload");
const bar = form.querySelector("progress");
const status = form.querySelector("[role=status]");

function chosenFiles() {
  return [...form.querySelectorAll("[type=file]")].flatMap((input) =>
    [...input.files]
      .map((file) => ({ file, part: input.dataset.part, path: pathInFolder(file) }))
      // Such as .git, .cache and .DS_Store, which no import reads.
      .filter(({ path }) => !path.split("/").some((name) => name.startsWith(".")))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
  );
}

function pathInFolder(file) {
  return file.webkitRelativePath.split("/").slice(1).join("/") || file.name;
}

// Keeps trying through a lost connection or a restart of the server.
async function persistently(method, url, body) {
  for (;;) {
    try {
      return await callApi(method, url, body);
    } catch (error) {
      if (error instanceof Refused) throw error;
      if (body instanceof File) await assertUnchanged(body);
      status.textContent = `${error.message} Trying again…`;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}

// To fetch, a file that can no longer be read looks like a lost connection.
async function assertUnchanged(file) {
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Refused(`${file.name} was changed or removed after you chose it. Choose the files again.`);
  });
}

async function upload() {
  const chosen = chosenFiles();
  const files = chosen.map(({ file, part, path }) => ({ part, path, size: file.size, modified: file.lastModified }));
  const { id, missing } = await callApi("POST", "/api/v1/uploads/", { ...fieldsOf(form), files });

  const bytesOf = (numbers) => [...numbers].reduce((sum, number) => sum + files[number].size, 0);
  let sent = files.length - missing.length;
  bar.max = bytesOf(files.keys()) || 1;
  bar.value = bar.max - bytesOf(missing);
  bar.hidden = false;
  const resumed = sent ? `, resumed after ${sent.toLocaleString("en")}` : "";
  const showProgress = () => {
    status.textContent = `${sent.toLocaleString("en")} of ${files.length.toLocaleString("en")} files sent${resumed}`;
  };
  showProgress();

  async function sendFiles() {
    while (missing.length) {
      const number = missing.shift();
      await persistently("PUT", `/api/v1/uploads/${id}/files/${number}/`, chosen[number].file);
      sent += 1;
      bar.value += files[number].size;
      showProgress();
    }
  }
  // One refusal stops the other senders too.
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, sendFiles)).finally(() => missing.splice(0));
  await persistently("POST", `/api/v1/uploads/${id}/import/`);
  return id;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  showError(form, "");
  event.submitter.disabled = true;
  try {
    location.assign(`/console/uploads/${await upload()}/`);
  } catch (error) {
    showError(form, error.message);
    status.textContent = "";
    bar.hidden = true;
    event.submitter.disabled = false;
  }
});

// The folder's name is most often the right name for what is in it.
form.querySelector("[data-part=data]").addEventListener("change", ({ target }) => {
  const named = form.querySelector("[data-named-by-folder]");
  if (named && !named.value) named.value = target.files[0]?.webkitRelativePath.split("/")[0] ?? "";
});
