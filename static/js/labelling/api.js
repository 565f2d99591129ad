// The task endpoints, and the three ways in which a call can fail.

import { meta } from "./page.js";

const TIMEOUT_MS = 20_000;

export class Unreachable extends Error {}
export class SignedOut extends Error {}
// The server understood and said no, so sending the same again will not help.
export class Refused extends Error {}

export async function call(method, path, body) {
  let response, reply;
  try {
    response = await fetch(`/api/v1/tasks/${path}`, {
      method,
      // Every sign-in changes this token, so an old page can never act as whoever signed in next.
      headers: { "Content-Type": "application/json", "X-CSRFToken": meta("csrf-token") },
      body: JSON.stringify(body),
      keepalive: true,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // What is not JSON came from a proxy or a hotel's network, and says nothing about the vote.
    reply = response.status === 204 ? {} : await response.json();
  } catch {
    throw new Unreachable();
  }
  if (response.ok) return reply;
  if ([401, 403].includes(response.status)) throw new SignedOut();
  if (response.status === 404) throw new Refused("The server does not have this clip among your tasks.");
  if ([400, 409].includes(response.status)) throw new Refused(Object.values(reply).join(" "));
  throw new Unreachable();
}
