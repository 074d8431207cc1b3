// Links each practice page to the others.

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
