from catbox.app.cli.main import main

main(prog_name="catbox")
