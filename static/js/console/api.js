// The console changes things only through the REST API, as a script would.

export class Refused extends Error {}

// Returns the reply's JSON. Throws Refused where trying again would not help.
export async function callApi(method, url, body) {
  const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
  if (body instanceof Blob) {
    headers["Content-Type"] = "application/octet-stream";
  } else if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const reply = await fetch(url, { method, headers, body }).catch(() => {
    throw new Error("The server could not be reached.");
  });
  const content = await reply.json().catch(() => null);
  if (reply.ok) return content;
  if (reply.status === 401 || reply.status === 403) {
    throw new Refused("You are no longer signed in as an admin. Reload the page and sign in again.");
  }
  const message = content ? inWords(content) : `The server answered with error ${reply.status}.`;
  throw reply.status < 500 && reply.status !== 429 ? new Refused(message) : new Error(message);
}

function inWords(errors) {
  if (typeof errors === "string") return errors;
  const lines = Object.entries(errors).map(([field, error]) => {
    const isNamed = Number.isNaN(Number(field)) && !["detail", "non_field_errors"].includes(field);
    return (isNamed ? `${field.replaceAll("_", " ")}: ` : "") + inWords(error);
  });
  return lines.filter(Boolean).join("\n");
}

// A form's filled-in fields, as a request's body. `data-list` marks a field that is a list: a group
// of checkboxes, or text with the separator that the attribute gives.
export function fieldsOf(form, submitter) {
  const data = new FormData(form, submitter);
  const fields = Object.fromEntries([...data].filter(([, value]) => typeof value === "string" && value));
  for (const { name, value, dataset } of form.querySelectorAll("[data-list]")) {
    fields[name] = dataset.list
      ? value.split(new RegExp(dataset.list)).filter((entry) => entry.trim())
      : data.getAll(name);
  }
  return fields;
}
