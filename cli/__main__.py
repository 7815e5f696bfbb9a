"""`python -m cli` is the `parlour` command."""

from cli.main import app

if __name__ == "__main__":
    app(prog_name="parlour")
