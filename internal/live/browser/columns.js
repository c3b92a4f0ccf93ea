/**
 * Puts the tables of a compiled package back as they were before byColumn in columns.go.
 * @param {Uint8Array} archive @param {number[][]} tables each one's offset, length and width
 */
export function byRow(archive, tables) {
  for (const [from, length, width] of tables) {
    const columns = archive.slice(from, from + length);
    for (let column = 0, i = 0; column < width; column++)
      for (let at = from + column; at < from + length; at += width) archive[at] = columns[i++];
  }
}
