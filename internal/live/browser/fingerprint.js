/**
 * Returns 16 digits that stand for a text. They are stored and downloaded, so they must never change.
 * The browser's own digests are missing from a page that is served without TLS.
 * @param {string} text
 */
export function fingerprint(text) {
  const lanes = [0x01000193, 0x9e3779b1].map((factor) => {
    let hash = text.length;
    for (let i = 0; i < text.length; i++) {
      hash = Math.imul(hash ^ text.charCodeAt(i), factor);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(16).padStart(8, "0");
  });
  return lanes.join("");
}
