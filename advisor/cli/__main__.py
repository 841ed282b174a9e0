"""`python -m advisor.cli` is `znif`."""

from advisor.cli import main

if __name__ == "__main__":
    main()
