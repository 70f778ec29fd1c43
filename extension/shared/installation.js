/**
 * What the backend wrote into the extension's folder. Read afresh each time, as it changes while we run.
 * @returns {Promise<{key: string, command?: string, port?: number} | null>} Null in a store's build.
 */
export async function installation() {
  const file = await fetch(chrome.runtime.getURL("install-key.json"), { cache: "no-store" }).catch(
    () => null,
  );
  return file?.ok ? file.json() : null;
}
