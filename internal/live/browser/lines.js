// The texts in a notebook's file.

/** A notebook may hold any text as a list of lines. @param {unknown} text */
export const joined = (text) => (Array.isArray(text) ? text.join("") : String(text ?? ""));

/** @param {import("./types.js").FileCell} written */
export const sourceOf = (written) => joined(written.source).replaceAll("\r\n", "\n");
