from gostop_service.cli.main import main

main(prog_name="gostop")
