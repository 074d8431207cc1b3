-- A cell's colour crop, as it was cut. Screen digits repeat, so each is stored once.
CREATE TABLE images (
    id INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE, -- BLAKE3 of the width (32 bits, little-endian), then the RGB bytes
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    png BLOB NOT NULL
) STRICT;

CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    site TEXT NOT NULL, -- the profile's name, or else the window's class; never its title
    plugin TEXT NOT NULL,
    played_at INTEGER NOT NULL, -- Unix seconds
    outcome TEXT NOT NULL,
    text TEXT -- the board when the play began, in the plugin's text form
) STRICT;

-- An image at a place on a board.
CREATE TABLE sightings (
    board_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    stage TEXT NOT NULL, -- 'opening' or 'verified'
    row INTEGER NOT NULL,
    col INTEGER NOT NULL,
    image_id INTEGER NOT NULL REFERENCES images ON DELETE CASCADE,
    PRIMARY KEY (board_id, stage, row, col)
) STRICT, WITHOUT ROWID;
CREATE INDEX sightings_by_image ON sightings (image_id);

CREATE TABLE sources (
    name TEXT PRIMARY KEY,
    trust INTEGER NOT NULL -- the higher wins
) STRICT;
INSERT INTO sources VALUES ('typed', 40), ('solved', 30);

-- An image may have several labels, and they may disagree.
CREATE TABLE labels (
    image_id INTEGER NOT NULL REFERENCES images ON DELETE CASCADE,
    source TEXT NOT NULL REFERENCES sources,
    label INTEGER NOT NULL, -- 0 is a blank
    PRIMARY KEY (image_id, source, label)
) STRICT, WITHOUT ROWID;
