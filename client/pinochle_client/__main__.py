from pinochle_client.cli import main

main()
