from advisor.table.tiles import asking_where, hand_row, own_hand, tile_picker

__all__ = ["asking_where", "hand_row", "own_hand", "tile_picker"]
