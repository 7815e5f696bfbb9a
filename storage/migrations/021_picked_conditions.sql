-- The conditions that someone added to a group table from menus, in place of a line of text.
ALTER TABLE group_tables ADD COLUMN picks TEXT NOT NULL DEFAULT '';
