// Talking to the laptop over a network that comes and goes.

const SILENCE = 25000; // ms; the laptop repeats itself every ten seconds
const PATIENCE = 6000;

/** Makes a request. Gives null if the laptop cannot be reached. @param {Call} request @returns {Promise<Reply | null>} */
export async function call({ method, path, body }, patience = PATIENCE) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(path, { method, body: sent, signal: stop.signal });
    const isJson = response.headers.get("content-type") === "application/json";
    return { status: response.status, body: isJson ? await response.json() : {} };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Gives a route's JSON, or null for anything but 200. @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function fetched(path, body) {
  const reply = await call({ method: body ? "POST" : "GET", path, body });
  return reply?.status === 200 ? reply.body : null;
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((done) => setTimeout(done, ms));
}

/**
 * Keeps the event stream open while the page is seen. A browser has only six connections for all its tabs.
 * @param {(table: Table) => void} heard
 * @param {(shutOut: boolean) => void} lost
 */
export function follow(heard, lost) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  function connect() {
    clearTimeout(timer);
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource("api/events");
    timer = setTimeout(broken, PATIENCE);
    stream.onerror = broken;
    stream.onmessage = (event) => {
      clearTimeout(timer);
      timer = setTimeout(broken, SILENCE);
      heard(JSON.parse(event.data));
    };
  }

  // One refusal closes an EventSource for good, so each try makes a new one.
  function broken() {
    const wasRefused = stream?.readyState === EventSource.CLOSED;
    clearTimeout(timer);
    stream?.close();
    timer = setTimeout(connect, wasRefused ? 2000 : 500);
    if (!wasRefused) lost(false);
    else call({ method: "GET", path: "api/table" }).then((reply) => lost(reply?.status === 404));
  }

  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  window.addEventListener("offline", broken);
  connect();
}
