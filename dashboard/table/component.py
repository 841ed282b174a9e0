from dashboard.component import ARM_KEYS, draw_table, take_taps

__all__ = ["ARM_KEYS", "draw_table", "take_taps"]
