/** The page's one client for the backend. */

// Storage, unlike a cookie, belongs to this port alone.
const CREDENTIAL = "unshill-credential";

/** What to type on this computer. Asked for at once, while the backend still answers. */
export const commands = { open: "unshill open", serve: "unshill serve" };
export const commandsKnown = fetch("/commands")
  .then(async (response) => Object.assign(commands, await response.json()))
  .catch(() => commands);

export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path Relative to /api/v1/admin/.
 * @param {object} [body] A Blob goes as it is, anything else as JSON.
 */
async function send(method, path, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(new URL(path, `${location.origin}/api/v1/admin/`), {
    method,
    headers: {
      Authorization: `Bearer ${localStorage.getItem(CREDENTIAL)}`,
      "Content-Type": isJson ? "application/json" : "application/octet-stream",
    },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new ApiError("unreachable", `Unshill is not running. Start it in a terminal with: ${commands.serve}`);
  });
  if (response.ok) return response;
  const { error } = await response.json();
  throw new ApiError(error.code, error.message);
}

/**
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 */
export async function call(method, path, body) {
  return (await send(method, path, body)).json();
}

/**
 * A plain link cannot carry the credential.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await send("GET", path)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} code From a one-time link. If it is spent, an earlier login may still hold. */
export async function logIn(code) {
  try {
    localStorage.setItem(CREDENTIAL, (await call("POST", "/login", { code })).credential);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
}
