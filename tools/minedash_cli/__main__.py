from minedash_cli.main import app

app(prog_name="minedash")
