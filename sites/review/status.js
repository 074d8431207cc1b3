// The status page: the daemon's recent plays, and what is installed.

import { byId, cells, make } from "./dom.js";
import { ask } from "./server.js";

const POLL_MS = 1000;

/**
 * @typedef {object} Report
 * @property {string} status
 * @property {string | null} site
 * @property {string | null} plugin
 * @property {string | null} message
 * @property {string | null} board
 * @property {Record<string, number>} ms
 */

/**
 * @typedef {object} Plays
 * @property {{pid: number, plays: number, reloads: number, playing: boolean, faults: string[]} | null} daemon
 * @property {{at: number, report: Report}[]} recent
 */

/**
 * @typedef {object} Setup
 * @property {string[]} faults
 * @property {{name: string, yours: boolean, plugin: string | null, match: string, auto: boolean}[]} profiles
 * @property {{name: string, path: string | null}[]} plugins
 * @property {{cells: number, boards: number, by_site: Record<string, {cells: number, sightings: number}>}} dataset
 * @property {boolean} own_model
 */

/**
 * @param {string} id
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
function fill(id, headings, rows) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", {}, heading)));
  const body = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  byId(id).replaceChildren(...(rows.length > 0 ? [head, ...body] : [make("caption", {}, "None yet.")]));
}

/**
 * Breaks a board's text into its rows, at slashes or else as a square.
 * @param {string} board
 */
function drawBoard(board) {
  const side = Math.sqrt(board.length);
  const isSquare = Number.isInteger(side) && side > 0 && !/[/ ]/.test(board);
  const rows = isSquare ? (board.match(new RegExp(`.{${side}}`, "g")) ?? []).map((row) => [...row].join(" ")) : board.split("/");
  return make("details", {}, make("summary", {}, "board"), make("pre", {}, rows.join("\n")));
}

/** @param {Plays["recent"][number]} play */
function playRow({ at, report: { status, site, plugin, message, board, ms } }) {
  const { total, ...stages } = ms;
  const laps = Object.entries(stages).map(([stage, time]) => `${stage} ${Math.round(time)}`);
  return [
    new Date(1000 * at).toLocaleTimeString(),
    site ?? plugin ?? "",
    make("b", { className: status.startsWith("solv") ? "good" : "bad" }, status.replace("_", " ")),
    message ?? "",
    board ? drawBoard(board) : "",
    make("span", {}, `${Math.round(total ?? 0)} ms`, make("small", {}, laps.join(" · "))),
  ];
}

/** @param {Setup} setup */
function showSetup({ profiles, plugins, dataset, own_model: hasOwnModel }) {
  fill("profiles", ["Name", "From", "Plugin", "Matches when"],
    profiles.map(({ name, yours, plugin, match, auto }) => [auto ? `${name} (auto)` : name, yours ? "you" : "bundled", plugin ?? "any", match]));
  fill("plugins", ["Name", "File"], plugins.map(({ name, path }) => [name, path ?? "linked in"]));
  fill("dataset", ["Site", "Cells", "Sightings"],
    Object.entries(dataset.by_site).map(([site, count]) => [site, String(count.cells), String(count.sightings)]));
  byId("totals").textContent =
    `${cells(dataset.cells)}; boards: ${dataset.boards}. ${hasOwnModel ? "Your own" : "The shipped"} model is in use.`;
}

/** The daemon's counters when the page was last drawn. */
let drawnAt = "";

async function refresh() {
  /** @type {Plays} */
  const { daemon, recent } = await ask("plays");
  byId("daemon").textContent = daemon
    ? `${daemon.playing ? "Playing" : "Ready"} · process ${daemon.pid} · plays: ${daemon.plays}`
    : "The daemon is not running. Start it with `puzzled run`.";
  const counters = [daemon?.pid, daemon?.plays, daemon?.reloads].join();
  if (counters === drawnAt) return;
  fill("plays", ["Time", "Site", "Outcome", "Reason", "Read", "Took"], recent.map(playRow));
  /** @type {Setup} */
  const setup = await ask("setup");
  showSetup(setup);
  const faults = new Set([...(daemon?.faults ?? []), ...setup.faults]);
  byId("faults").replaceChildren(...[...faults].map((fault) => make("li", {}, fault)));
  drawnAt = counters;
}

async function follow() {
  await refresh().catch((/** @type {Error} */ error) => (byId("daemon").textContent = error.message));
  setTimeout(follow, POLL_MS);
}

follow();
