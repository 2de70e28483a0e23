from catbox.cli.main import main

main(prog_name="catbox")
