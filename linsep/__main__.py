from linsep.cli.main import main

main()
