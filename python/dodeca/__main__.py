"""`python -m dodeca` is the `dodeca` command."""

from dodeca.cli import main

if __name__ == "__main__":
    main()
