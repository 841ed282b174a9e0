"""Makes the two networks from a seed. Only this package needs PyTorch."""
