// What every practice page has: links to the others, and the hotkeys.

import { append, byId } from "./view.js";

const PAGES = {
  "index.html": "Sudoku",
  "rotor.html": "Rotor",
  "cauldrons.html": "Nine Cauldrons",
  "rotating-sudoku.html": "Rotating sudoku",
  "calendar.html": "Calendar",
};

const here = location.pathname.split("/").pop() || "index.html";
for (const [href, name] of Object.entries(PAGES)) {
  if (href !== here) append(byId("pages"), "a", { href }).textContent = name;
}

byId("hotkeys").innerHTML = `
  <p>Start <code>puzzled run</code>, then:</p>
  <dl>
    <div><dt>Solve</dt><dd><kbd>Ctrl</kbd>+<kbd>Alt</kbd>+<kbd>P</kbd></dd></div>
    <div><dt>Hint</dt><dd><kbd>Ctrl</kbd>+<kbd>Alt</kbd>+<kbd>H</kbd></dd></div>
    <div><dt>Stop</dt><dd><kbd>Esc</kbd></dd></div>
  </dl>
`;
