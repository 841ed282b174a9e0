"""`python -m advisor.cli` is `znif`."""

from advisor.cli import main

main()
