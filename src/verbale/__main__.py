from verbale.cli import main

main(prog_name="verbale")
