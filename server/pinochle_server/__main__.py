from pinochle_server.cli import main

main()
