// The strings in _locales. The browser looks them up for the extension; the admin page brings the file itself.

/** @type {(key: string, values: string[]) => string} */
let lookUp = globalThis.chrome?.i18n?.getMessage;

/** @param {Record<string, {message: string}>} messages */
export function useCatalogue(messages) {
  lookUp = (key, values) => messages[key]?.message.replace(/\$(\d)/g, (_, place) => values[place - 1]) ?? "";
}

/**
 * @param {string} key
 * @param {(string | number)[]} values
 * @returns {string} Empty for an unknown key.
 */
export function say(key, ...values) {
  // A page's first toLocaleString takes 12 ms, and small numbers need no separators.
  const texts = values.map((value) =>
    typeof value === "number" && value >= 1000 ? value.toLocaleString(language()) : String(value),
  );
  return lookUp(key, texts);
}

/** The language of the strings in use, which need not be the browser's. */
export function language() {
  return say("language");
}
