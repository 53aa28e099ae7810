// Copying a text to the clipboard.

/**
 * @param {string} text
 * @param {() => void} [select] selects it on the page, if it is shown there
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyText(text, select) {
  select?.();
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A site on a home network has no HTTPS, and so no clipboard API.
    return Boolean(select) && document.execCommand("copy");
  }
}
