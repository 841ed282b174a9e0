"""The table that is tapped during play and entry, for any front end: markup, script and saving."""
