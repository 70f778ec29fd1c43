/** @import { Pairing, Problem } from "../shared/types" */
import { installation } from "../shared/installation.js";
import { LOOPBACK } from "../shared/permission.js";
import { load, save } from "../shared/storage.js";
import { isSigned } from "./hmac.js";

const API = 1;
// Chrome ends a service worker that waits 30 s for a reply.
const TIMEOUT_MS = 25_000;
// Time enough to trim a page. Much longer, and another program could have taken the port since the proof.
const HEAD_START_MS = 100;

/** @type {{asked: number, pairing: Promise<Pairing>} | null} */
let earlyProof = null;

export class BackendError extends Error {
  /** @param {Problem["code"]} code */
  constructor(code, detail = "") {
    super(detail);
    this.code = code;
  }
}

/**
 * Calls the paired backend, once it has proved afresh that it is the one we paired with.
 * @param {string} path
 * @param {object} [body]
 */
export async function call(path, body) {
  const early = freshProof();
  earlyProof = null;
  const pairing = await (early ?? provenPairing());
  const response = await request(pairing.port, path, {
    method: body ? "POST" : "GET",
    headers: {
      Authorization: `Bearer ${pairing.client}.${pairing.token}`,
      "Content-Type": "application/json",
    },
    body: body && JSON.stringify(body),
  });
  if (response.ok) return response.json();
  if (response.status === 401) {
    // Revoked. A newer pairing may have been stored while this call was under way.
    if ((await load()).pairing?.client === pairing.client) await save({ pairing: null });
    throw new BackendError("unpaired");
  }
  const { error } = await response.json();
  throw new BackendError(response.status < 500 ? "refused" : "failed", error.message);
}

/** Starts on the proof for one call, while a tab is still getting it ready. */
export async function expectCall() {
  if (freshProof()) return;
  earlyProof = { asked: Date.now(), pairing: provenPairing() };
  await earlyProof.pairing.catch(() => (earlyProof = null));
}

/** Fetches the description of the sites. Open tabs react to a change in storage, so only a change is saved. */
export async function refreshSites() {
  const sites = await call("sites");
  if (!isSame(sites, (await load()).sites)) await save({ sites });
}

function freshProof() {
  return earlyProof && Math.abs(Date.now() - earlyProof.asked) < HEAD_START_MS ? earlyProof.pairing : null;
}

async function provenPairing() {
  // Not `load`, which would bring the rules of every site along.
  const { pairing } = /** @type {{pairing?: Pairing}} */ (await chrome.storage.local.get("pairing"));
  if (!pairing) throw new BackendError("unpaired");
  await demandProof(pairing).catch(async (error) => {
    throw (await hasMoved(pairing)) ? new BackendError("moved") : error;
  });
  return pairing;
}

/** @param {Pairing} pairing */
async function demandProof({ client, token, port }) {
  const nonce = crypto.randomUUID().replaceAll("-", "");
  const response = await request(port, `health?${new URLSearchParams({ client, nonce })}`);
  const health = await response.json().catch(() => null);
  if (health?.name !== "unshill") throw new BackendError("stranger");
  if (health.api !== API) throw new BackendError("versions");
  if (!(await isSigned(token, `proof:${port}:${nonce}`, health.proof))) throw new BackendError("stranger");
}

/**
 * Whether the backend that we paired with now answers on another port.
 * @param {Pairing} pairing
 */
async function hasMoved(pairing) {
  const port = (await installation())?.port;
  if (!port || port === pairing.port) return false;
  return demandProof({ ...pairing, port }).then(
    () => true,
    () => false,
  );
}

/**
 * @param {number} port
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(port, path, options) {
  try {
    return await fetch(`http://127.0.0.1:${port}/api/v1/${path}`, {
      ...options,
      cache: "no-store",
      credentials: "omit",
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  } catch {
    throw new BackendError((await chrome.permissions.contains(LOOPBACK)) ? "offline" : "blocked");
  }
}

/**
 * Deep equality that ignores the order of keys, which Chrome's storage does not keep.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
function isSame(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}
