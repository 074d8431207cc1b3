// The requests that the page makes. Addresses are relative, so they carry the token.

/**
 * @typedef {object} Tile
 * @property {number} id
 * @property {string} png in Base64
 * @property {number} label 0 is a blank
 * @property {string} source
 * @property {string} site
 * @property {number} confidence in the label; over 1 until the cell is ranked
 * @property {number | null} guess
 * @property {number} group how many look-alikes it stands for
 */

/** @typedef {{label: number | null, site: string | null, grouped: boolean}} Filter */
/** @typedef {{label: number} | "confirm" | "delete"} Answer */
/** @typedef {{sizes: [site: string, label: number, cells: number][], unranked: number}} Summary */

/**
 * @param {string} route
 * @param {object} [body]
 */
export async function ask(route, body) {
  const reply = await fetch(route, body && { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("puzzled does not answer. Run the command that opened this page again.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/** @returns {Promise<Summary>} */
export const summary = () => ask("summary");

/**
 * @param {Filter} filter
 * @param {[confidence: number, id: number] | null} after
 * @returns {Promise<{tiles: Tile[], more: boolean}>}
 */
export const queue = (filter, after) => ask("queue", { ...filter, after });

/**
 * @param {number[]} ids
 * @param {Answer} answer
 * @param {boolean} grouped
 * @returns {Promise<{changed: number}>}
 */
export const change = (ids, answer, grouped) => ask("change", { ids, answer, grouped });

/** @returns {Promise<{changed: number}>} */
export const undo = () => ask("undo", {});
