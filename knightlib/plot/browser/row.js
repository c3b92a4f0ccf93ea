// A row of a figure's CSV.

/**
 * A row's values by column. A column that the author has named has the key
 * "role:name", so that it stays apart from any other of that name.
 * @typedef {Record<string, unknown>} Row
 */

/** @param {string} role @param {unknown} name */
export function column(role, name) {
  return name ? `${role}:${name}` : role;
}
