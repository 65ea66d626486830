from textassay.cli import program

raise SystemExit(program())
