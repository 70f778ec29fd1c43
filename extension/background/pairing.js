/** @import { Pairing, Requests } from "../shared/types" */
import { installation } from "../shared/installation.js";
import { optionalSites } from "../shared/site.js";
import { load, save } from "../shared/storage.js";
import { refreshSites } from "./backend.js";
import { isSigned } from "./hmac.js";

/**
 * Tells a local page that the extension is here, and whether it is paired with that page's server.
 * @param {number} port
 */
export async function greet(port) {
  const { pairing, sites, alwaysOn } = await load();
  const { version } = chrome.runtime.getManifest();
  if (pairing?.port !== port) return { version, client: null };
  const named = optionalSites(sites);
  const granted = named.filter(([id]) => alwaysOn.includes(id)).length;
  return { version, client: pairing.client, sites: { granted, total: named.length } };
}

/** @param {number} port Only the paired backend's page may have the list of sites opened. */
export async function offerSites(port) {
  if ((await load()).pairing?.port === port) await chrome.runtime.openOptionsPage();
}

/**
 * Any local server can make an offer. Only the backend can sign it with the key it left in this folder.
 * @param {Record<string, unknown>} offer
 * @param {number} senderPort
 * @returns {Promise<Requests["pair"][1]>}
 */
export async function considerOffer({ client, token, port, signature, command }, senderPort) {
  if (typeof client !== "string" || typeof token !== "string" || port !== senderPort) return "refused";
  const pairing = { client, token, port: senderPort };
  const installed = await installation();
  if (!installed) {
    await chrome.storage.session.set({
      offer: typeof command === "string" ? { ...pairing, command } : pairing,
    });
    return "confirm";
  }
  if (!(await isSigned(installed.key, `pair:${port}:${client}:${token}`, signature))) return "refused";
  await pair(pairing);
  return "ok";
}

/**
 * The user's answer in the popup, which counts only for the offer that it showed.
 * @param {Requests["settleOffer"][0]} answer
 */
export async function settleOffer({ client, port, accept }) {
  /** @type {{offer?: Pairing}} */
  const { offer } = await chrome.storage.session.get("offer");
  if (offer?.client !== client || offer.port !== port) return;
  await chrome.storage.session.remove("offer");
  if (accept) await pair(offer);
}

/** @param {Pairing} pairing */
async function pair(pairing) {
  await save({ pairing });
  // The pairing stands even if this fails; the popup tries again and says what is wrong.
  await refreshSites().catch(() => {});
}
