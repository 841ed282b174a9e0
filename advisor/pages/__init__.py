"""What each page says and does, for any front end: the dashboard, or the phone app."""
