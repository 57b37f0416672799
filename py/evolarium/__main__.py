"""`python -m evolarium` is the `evolarium` command."""

from evolarium.cli import main

if __name__ == "__main__":
    main()
