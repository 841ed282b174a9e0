from advisor.table.controls import banner, button, note, repeating, row, toggle, waiting

__all__ = ["banner", "button", "note", "repeating", "row", "toggle", "waiting"]
