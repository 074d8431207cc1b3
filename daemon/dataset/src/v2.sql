INSERT INTO sources VALUES
    ('review', 60), ('site', 50), ('twin', 25), ('rules', 22), ('tesseract', 20), ('model', 10);

-- Names a board across exports and imports.
ALTER TABLE boards ADD COLUMN uid TEXT;
UPDATE boards SET uid = lower(hex(randomblob(16)));
CREATE UNIQUE INDEX boards_by_uid ON boards (uid);
CREATE INDEX boards_by_site ON boards (site);

-- What is known of each image, apart from its pixels so that a scan is quick. The triggers keep
-- `label` and `source` at those of its most trusted label.
CREATE TABLE cells (
    image_id INTEGER PRIMARY KEY REFERENCES images ON DELETE CASCADE,
    site TEXT NOT NULL, -- where it was first seen
    label INTEGER,
    source TEXT,
    confidence REAL NOT NULL DEFAULT 2, -- in `label`, out of sample; 2 until it is ranked
    guess INTEGER, -- the likeliest class, out of sample
    look INTEGER -- a number that look-alikes share
) STRICT;

CREATE VIEW trusted_labels AS
    SELECT image_id, label, source FROM labels JOIN sources ON name = source
    ORDER BY trust DESC, label;

INSERT INTO cells (image_id, site)
    SELECT images.id, coalesce((
        SELECT site FROM sightings JOIN boards ON boards.id = board_id
        WHERE image_id = images.id ORDER BY board_id LIMIT 1
    ), 'unknown') FROM images;
UPDATE cells SET (label, source) =
    (SELECT label, source FROM trusted_labels WHERE image_id = cells.image_id LIMIT 1);

CREATE INDEX cells_by_confidence ON cells (confidence);
CREATE INDEX cells_by_label ON cells (label, confidence);
CREATE INDEX cells_by_site ON cells (site, label);
CREATE INDEX cells_by_look ON cells (look, confidence);

CREATE TRIGGER label_added AFTER INSERT ON labels BEGIN
    UPDATE cells SET (label, source) =
        (SELECT label, source FROM trusted_labels WHERE image_id = new.image_id LIMIT 1)
    WHERE image_id = new.image_id;
END;
CREATE TRIGGER label_changed AFTER UPDATE ON labels BEGIN
    UPDATE cells SET (label, source) =
        (SELECT label, source FROM trusted_labels WHERE image_id = new.image_id LIMIT 1)
    WHERE image_id = new.image_id;
END;
CREATE TRIGGER label_removed AFTER DELETE ON labels BEGIN
    UPDATE cells SET (label, source) =
        (SELECT label, source FROM trusted_labels WHERE image_id = old.image_id LIMIT 1)
    WHERE image_id = old.image_id;
END;
CREATE TRIGGER rank_outdated AFTER UPDATE OF label ON cells WHEN new.label IS NOT old.label BEGIN
    UPDATE cells SET confidence = 2 WHERE image_id = new.image_id;
END;
