/** @import { Reply, Requests } from "./types" */

/**
 * Asks the background, the only part that may call the backend. Never rejects.
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name][0]} argument
 * @returns {Promise<Reply<Requests[Name][1]>>}
 */
export async function ask(name, argument) {
  try {
    return await chrome.runtime.sendMessage({ name, argument });
  } catch (error) {
    return { problem: { code: "failed", detail: String(error) } };
  }
}
