const encoder = new TextEncoder();

/**
 * Whether `signature` is the hex HMAC-SHA256 of `message` under `secret`.
 * @param {string} secret
 * @param {string} message
 * @param {unknown} signature
 */
export async function isSigned(secret, message, signature) {
  if (typeof signature !== "string" || !/^[0-9a-f]{64}$/.test(signature)) return false;
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), algorithm, false, ["verify"]);
  const bytes = Uint8Array.from(signature.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  return crypto.subtle.verify("HMAC", key, bytes, encoder.encode(message));
}
