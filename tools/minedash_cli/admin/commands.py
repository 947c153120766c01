import typer

admin = typer.Typer()
