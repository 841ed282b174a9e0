"""What each tap does in a practice match and in the opening explorer."""
