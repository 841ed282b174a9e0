from advisor.table.tiles import hands_card

__all__ = ["hands_card"]
