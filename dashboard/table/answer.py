from advisor.table.answer import answer_banner, asked_banner

__all__ = ["answer_banner", "asked_banner"]
