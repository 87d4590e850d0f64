/** @typedef {{words: string[], files?: Record<string, string>}} Question */
/** @typedef {{running: boolean, task?: string, done?: string, total?: string}} Standing */

/** An error that the server reports, or that it cannot be reached. */
export class Failure extends Error {
  /**
   * @param {string} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/**
 * @param {string} route
 * @param {object} body
 * @param {RequestInit} settings
 */
async function post(route, body, settings = {}) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    ...settings,
  }).catch(() => {
    throw new Failure("offline", "the server does not answer; start it again with `grundy serve`");
  });
  if (response.ok) return response;
  const { error } = await response.json();
  throw new Failure(error.kind, error.message);
}

/**
 * Asks the server, and returns its JSON or its picture. Throws a Failure, or the signal's reason.
 * @param {string} route
 * @param {Question} question
 * @param {AbortSignal} [signal]  Stops the work on the server.
 * @param {(standing: Standing) => void} [onProgress]
 * @returns {Promise<any>}
 */
export async function ask(route, question, signal, onProgress) {
  signal?.throwIfAborted();
  const job = crypto.randomUUID();
  const settled = new AbortController();
  // It is the question's own request that reports a failure.
  const cancel = () => post("cancel", { job }, { keepalive: true }).catch(() => {});
  const follow = async () => {
    if (signal?.aborted) return cancel(); // Again, since the first may have overtaken the question.
    const standing = await post("progress", { job }).then((reply) => reply.json(), () => null);
    if (standing && !settled.signal.aborted && !signal?.aborted) onProgress?.(standing);
  };
  const timer = setInterval(follow, 300);
  signal?.addEventListener("abort", cancel, { signal: settled.signal });
  addEventListener("pagehide", cancel, { signal: settled.signal });
  try {
    const response = await post(route, { ...question, job });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return await (isJson ? response.json() : response.blob());
  } finally {
    clearInterval(timer);
    settled.abort();
    signal?.throwIfAborted();
  }
}

/** Runs one piece of work at a time: a new one stops the last, and starts when that has ended. */
export class Errands {
  #controller = new AbortController();
  #last = Promise.resolve();

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  start(work) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    this.#last = this.#last.then(() => (signal.aborted ? undefined : work(signal))).catch((error) => {
      if (error !== signal.reason) reportError(error);
    });
  }

  stop() {
    this.#controller.abort();
  }
}
